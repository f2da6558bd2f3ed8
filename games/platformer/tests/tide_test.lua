local LOW_WATER = 270 -- Ticks from the start, which is at high water.

local function load_at(t, ticks, column, row)
  t.load("scenes/causeway.json")
  t.step(ticks)
  local hero = world.find("hero")
  hero:teleport(hero.map:cell_center(column, row))
  return hero
end

test("the seabed is safe at low water, and the tide drowns a hero who stays there", function(t)
  local hero = load_at(t, LOW_WATER, 17, 14)
  t.step(90)
  t.equal(hero.fsm.state, "walking")
  t.step_until(function() return hero.fsm.state == "dead" end, 60)
end)

test("a jetty, a raft and the pocket of air stay dry, tide after tide", function(t)
  for _, cell in ipairs({ { 50, 11 }, { 85, 11 }, { 148, 10 } }) do
    local hero = load_at(t, 1, cell[1], cell[2])
    for _, bat in ipairs(world.tagged("bat")) do bat:destroy() end
    t.step(6 * LOW_WATER)
    t.equal({ hero.health.hp, hero.character.on_floor }, { hero.health.max, true })
  end
end)

test("the hero drops through the jetty's planks", function(t)
  local hero = load_at(t, LOW_WATER, 50, 11)
  t.step(2)
  t.press("down")
  t.tap("jump")
  t.step(40)
  t.near(hero.transform.y, 14.5 * 16, 0.1)
end)
