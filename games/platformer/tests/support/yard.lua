-- A small level, for a test of one mechanic.
local yard = {}

-- `rows` is a map in the game's own tiles, with "@" for the hero. Returns the hero, who has settled.
function yard.load(t, rows, more)
  local entities = { { name = "map", tilemap = { tileset = "assets/tilesets/meadow.json", rows = rows } } }
  for _, entity in ipairs(more or {}) do entities[#entities + 1] = entity end
  entities[#entities + 1] = { prefab = "prefabs/level.json" }
  t.load({ entities = entities })
  t.step(2)
  return world.find("hero")
end

function yard.hold(t, action, ticks)
  t.press(action)
  t.step(ticks)
  t.release(action)
end

return yard
