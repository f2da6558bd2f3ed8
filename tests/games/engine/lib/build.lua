-- Short ways for tests to make things.
local build = {}

function build.spy(entity, hooks)
  entity.scripts = { "scripts/spy.lua" }
  entity.properties = { hooks = hooks }
  return entity
end

-- `more` is laid over the entity's components.
function build.box(x, y, width, height, more)
  return world.spawn({ transform = { x = x, y = y }, collider = { width = width, height = height } }, more)
end

function build.ball(x, y, radius, more)
  return world.spawn({ transform = { x = x, y = y }, collider = { shape = "circle", radius = radius } }, more)
end

function build.map(rows, more)
  return world.spawn({ name = "map", tilemap = { tileset = "assets/tiles.json", rows = rows } }, more)
end

return build
