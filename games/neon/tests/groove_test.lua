local function open(t)
  t.load("scenes/arena.json")
  world.find("match").arriving = 1 -- Holds the waves back.
  return world.find("groove")
end

local function fire_at(t, phase)
  t.step_until(function() return math.abs((audio.beat() - phase + 0.5) % 1 - 0.5) < 0.02 end)
  t.tap("fire")
end

local function sitting_duck()
  return world.spawn("prefabs/enemies/brute.json", { transform = { x = 540, y = 272 }, properties = { pace = 0 } })
end

test("a shot on the beat hits three times as hard", function(t)
  open(t)
  local enemy = sitting_duck()
  fire_at(t, 0.5)
  t.step(10)
  t.equal(enemy.health, 8)
  fire_at(t, 0.9)
  t.step(10)
  t.equal(enemy.health, 5)
end)

test("each four beats add a layer, and a miss takes one away", function(t)
  local groove = open(t)
  for level, layer in ipairs({ "bass", "chords", "arp", "lead" }) do
    t.equal({ groove.multiplier, audio.layer(layer) }, { level, 0 })
    for _ = 1, 4 do fire_at(t, 0) end
    t.step(20)
    t.equal(audio.layer(layer), 1)
  end
  fire_at(t, 0.4)
  t.step(20)
  t.equal({ groove.multiplier, audio.layer("lead"), audio.layer("arp") }, { 4, 0, 1 })
  t.step(300)
  t.equal(groove.multiplier, 3)
end)

test("a beat counts only once", function(t)
  local groove = open(t)
  fire_at(t, 0.9)
  t.equal(groove.streak, 1)
  t.tap("fire")
  t.equal(groove.streak, 0)
end)

test("the latency setting moves the beat", function(t)
  local groove = open(t)
  audio.latency(0.2)
  fire_at(t, 0.4)
  t.equal(groove.streak, 1)
  fire_at(t, 0)
  t.equal(groove.streak, 0)
end)

test("points are multiplied, and a brute leaves its brood", function(t)
  local groove = open(t)
  groove:set_streak(8)
  sitting_duck():take_hit(9)
  t.equal(world.find("match").score, 900)
  t.equal(#world.tagged("enemy"), 3)
end)

test("a sniper's orb costs a life", function(t)
  open(t)
  world.spawn("prefabs/enemies/sniper.json", { transform = { x = 600, y = 272 } })
  t.step_until(function() return world.tagged("orb")[1] end)
  t.step(45)
  t.equal(world.find("ship").lives, 2)
  t.equal(world.find("stage").shader.enabled, true)
end)
