-- Short ways for tests to make things. Places are given as a column and a row.
local make = {}

function make.map(rows, more)
  return world.spawn({ name = "map", tilemap = { tileset = "assets/tiles.json", rows = rows } }, more)
end

function make.room(width, height)
  local rows = {}
  for row = 1, height do rows[row] = ("."):rep(width) end
  return make.map(rows)
end

function make.spot(col, row, more)
  return world.spawn({ transform = { x = col * 16 + 8, y = row * 16 + 8 } }, more)
end

function make.agent(col, row, fields, more)
  local walker = make.spot(col, row, more)
  walker:add("agent", { speed = 80, radius = 8 })
  walker:add("agent", fields)
  return walker
end

return make
