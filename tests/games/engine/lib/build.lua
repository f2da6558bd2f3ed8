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

-- Each shape of collider, filling a square of this size.
function build.shapes(size)
  local h = size / 2
  return {
    box = { width = size, height = size },
    circle = { shape = "circle", radius = h },
    capsule = { shape = "capsule", width = size, height = size * 0.999 },
    polygon = { shape = "polygon", points = { -h, -h / 2, -h / 2, -h, h, -h, h, h, -h, h } },
    concave = { shape = "polygon", points = { -h, -h, 0, -h / 2, h, -h, h, h, 0, h / 2, -h, h } },
  }
end

function build.thing(x, y, collider, more)
  return world.spawn({ transform = { x = x, y = y }, collider = collider }, more)
end

function build.map(rows, more)
  return world.spawn({ name = "map", tilemap = { tileset = "assets/tiles.json", rows = rows } }, more)
end

return build
