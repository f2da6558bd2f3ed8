local bot = require("tests.support.bot")
local high_score = require("lib.high_score")

---@param t table
---@param score integer
local function lose_with(t, score)
  t.load("scenes/play.json")
  local referee, ship = world.find("referee"), world.find("ship")
  referee.lives, ship.shield_seconds = 1, 0
  events.emit("scored", score)
  ship:take_hit()
  t.step_until(function() return world.find("game_over") end, 120)
end

test("a bot starts from the title and clears wave 1 by input alone", function(t)
  t.load("scenes/title.json")
  t.tap("key:Space")
  local referee = world.find("referee")
  t.step_until(function()
    bot.steer(t)
    return referee.wave == 2
  end, 3600)
  t.ok(referee.lives > 0 and referee.score >= 2000)
  t.step_until(function() return world.tagged("rock")[1] end, 70)
  t.equal(#world.tagged("rock"), 5)
end)

test("a wave that drags on brings a saucer", function(t)
  t.load("scenes/play.json")
  world.find("ship"):destroy()
  t.ok(t.step_until(function() return world.find("saucer") end, 1200) > 900)
end)

test("the high score is saved at game over, and shown on the title and in the next game", function(t)
  lose_with(t, 1230)
  t.equal(save.read(high_score.SLOT), { score = 1230 })
  t.equal(world.find("record").words, "NEW HIGH SCORE")
  t.tap("confirm")
  t.equal(scene.current(), "scenes/play.json", "too soon to leave")
  t.step(60)
  t.tap("confirm")
  t.equal(world.find("best").words, "HIGH SCORE 1230")
  t.tap("confirm")
  t.equal(world.find("best").words, "HIGH 1230")
end)

test("a lower score leaves the high score alone", function(t)
  high_score.offer(5000)
  lose_with(t, 1230)
  t.equal({ high_score.read(), world.find("record").words }, { 5000, "" })
end)

test("a save that holds no score counts as none", function(t)
  save.write(high_score.SLOT, { score = "plenty" })
  t.equal(high_score.read(), 0)
end)

test("pausing stops the rocks, and quitting from there keeps the score", function(t)
  t.load("scenes/play.json")
  t.step(70)
  events.emit("scored", 70)
  local rock = world.tagged("rock")[1]
  t.tap("pause")
  local y = rock.transform.y
  t.step(10)
  t.equal(rock.transform.y, y)
  t.tap("pause")
  t.ok(rock.transform.y ~= y)
  t.tap("pause")
  t.tap("quit")
  t.equal(world.find("best").words, "HIGH SCORE 70")
end)

test("the title looks right", function(t)
  high_score.offer(12480)
  t.load("scenes/title.json")
  t.step()
  t.screenshot("title")
end)

test("a battle looks right", function(t)
  t.load("scenes/play.json")
  for tick = 1, 300 do
    if tick == 170 then world.find("referee"):send_saucer() end
    if tick == 280 then t.press("thrust") end
    bot.steer(t)
    t.step()
  end
  t.screenshot("battle")
end)
