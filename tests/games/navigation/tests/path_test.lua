local make = require("lib.make")

local function point(x, y) return { x = x, y = y } end
local function cost(...) return select(2, nav.path(...)) end

test("a path has both its ends and only its turns, and its cost", function(t)
  make.map({ "....", "###.", "...." })
  local points, length = nav.path(8, 8, 8, 40, { radius = 8 })
  t.equal(points, { point(8, 8), point(56, 8), point(56, 40), point(8, 40) })
  t.equal(length, 128)
  t.equal(nav.path(1.1, 2.2, 50.3, 9), { point(1.1, 2.2), point(50.3, 9) })
  t.equal({ nav.path(8, 8, 8, 8, { smooth = false }) }, { { point(8, 8), point(8, 8) }, 0 })
end)

test("without smoothing it has every cell, and without diagonals it has no smoothing", function(t)
  make.room(3, 3)
  t.equal(nav.path(8, 8, 40, 40, { smooth = false }), { point(8, 8), point(24, 24), point(40, 40) })
  t.equal({ #nav.path(8, 8, 40, 40, { diagonal = false }), cost(8, 8, 40, 40, { diagonal = false }) }, { 5, 64 })
end)

test("there is no path into a wall, off the map or between two corners", function(t)
  make.map({ ".#", "#." })
  for _, to in ipairs({ { 24, 24 }, { 24, 8 }, { -1, 8 }, { 1e12, -1e12 } }) do
    t.equal(nav.path(8, 8, to[1], to[2]), nil)
    t.equal(nav.path(to[1], to[2], 8, 8), nil)
  end
end)

test("with nothing to go round, the way is straight", function(t)
  t.equal({ nav.path(0, 0, 30, 40) }, { { point(0, 0), point(30, 40) }, 50 })
  t.equal({ nav.direction(0, 0, 30, 40) }, { 0.6, 0.8, 50 })
end)

test("one-way tiles and triggers are open ground", function(t)
  make.map({ ".=^." })
  t.equal(cost(8, 8, 56, 8), 48)
end)

test("costs come from the tileset, or by character or tag from the call", function(t)
  make.map({ ".~.", "...", "#D#", "..." })
  t.equal(cost(8, 8, 40, 8), 32 * math.sqrt(2))
  t.equal(cost(8, 8, 24, 8), 8 + 8 * 8)
  t.equal(cost(8, 8, 40, 8, { costs = { mud = 1.5 } }), 40)
  t.equal(cost(8, 8, 40, 8, { costs = { ["~"] = 1, mud = 1.5 } }), 40)
  t.equal(cost(8, 8, 40, 8, { costs = { mud = false }, smooth = false }), 64)
  t.equal({ cost(24, 24, 24, 56), cost(24, 24, 24, 56, { costs = { door = 3 } }) }, { nil, 64 })
end)

test("something wide takes the wide way", function(t)
  make.map({ "..#..", ".....", "..#..", "..#..", ".....", "....." })
  t.equal(#nav.path(16, 24, 64, 24, { radius = 8 }), 2)
  t.equal(nav.path(16, 24, 64, 24, { radius = 16 }), { point(16, 24), point(16, 80), point(64, 80), point(64, 24) })
  t.equal(nav.path(16, 24, 64, 24, { radius = 17 }), nil)
  t.equal(nav.path(1, 1, 16, 40, { radius = 12 })[1], point(12, 12))
end)

test("each call sees the maps as they are", function(t)
  local map = make.map({ "..." })
  local function open() return nav.path(8, 8, 40, 8) ~= nil end
  t.ok(open())
  map.tilemap:set(1, 0, "#")
  t.ok(not open())
  map.tilemap:set(1, 0, ".")
  local block = make.map({ "#" }, { transform = { x = 16 } })
  t.ok(not open() and nav.path(8, 8, 40, 8, { map = map }))
  block.transform.y = 16
  t.ok(open())
  block.transform.y = 0
  t.ok(not open())
  block:destroy()
  t.ok(open())
  map:remove("tilemap")
  map:add("tilemap", { tileset = "assets/tiles.json", rows = { ".#." } })
  t.ok(not open())
end)

test("a map may be scaled, mirrored and turned", function(t)
  for _, pose in ipairs({ { scale_x = 2, x = 5 }, { scale_x = -1 }, { rotation = 0.6 }, { scale_y = 9 } }) do
    local map = make.map({ "....", "###.", "...." }, { transform = pose })
    local x, y = map.tilemap:cell_center(0, 0)
    local points, far = nav.path(x, y, map.tilemap:cell_center(0, 2)), 0
    for i = 2, #points do
      t.equal(physics.raycast(points[i - 1].x, points[i - 1].y, points[i].x, points[i].y), nil)
      far = math.max(far, (map.tilemap:cell_at(points[i].x, points[i].y)))
    end
    t.equal(far, 3)
    map:destroy()
  end
end)

test("following the directions of a flow field leads to the goal", function(t)
  make.map({ ".....", "####.", ".....", ".####", "...#." })
  local x, y = 8, 8
  t.near(select(3, nav.direction(x, y, 40, 72, { radius = 8 })), 224)
  for _ = 1, 250 do
    local dx, dy, left = nav.direction(x, y, 40, 72, { radius = 4 })
    x, y = x + dx * math.min(left, 1), y + dy * math.min(left, 1)
    t.equal(physics.overlap_point(x, y), {})
  end
  t.near(x, 40)
  t.near(y, 72)
  t.equal({ nav.direction(40, 72, 40, 72) }, { 0, 0, 0 })
  t.equal(nav.direction(8, 8, 72, 72), nil)
end)

test("any number of different costs may be asked for", function(t)
  make.map({ ".~." })
  for i = 1, 200 do t.equal(cost(8, 8, 40, 8, { costs = { mud = 1 + i % 90 } }), 32 + i % 90 * 16) end
end)

test("wrong calls say what is wrong", function(t)
  make.room(3, 3)
  for text, options in pairs({
    ["did you mean 'radius'"] = { radios = 1 },
    ["radius must be"] = { radius = 0 / 0 },
    ["than the limit of 32"] = { radius = 1000 },
    ["cost for 'mudd', but no tile is one (did you mean 'mud'?)"] = { costs = { mudd = 2 } },
    ["the cost of 'mud' must be from 1 to 100, or false"] = { costs = { mud = 0 } },
    ["costs must be a table of named fields"] = { costs = { 1, 2 } },
    ["smooth must be"] = { smooth = 1 },
    ["with a tilemap"] = { map = make.spot(0, 0) },
  }) do
    t.fails(function() nav.path(8, 8, 24, 24, options) end, text)
  end
  t.fails(function() nav.path(8, 8, 0 / 0, 8) end, "argument 3 of path")
  t.equal(nav.path(8, 8, 24, 24, { radius = 200 }), nil)
  make.map({ "#" }, { transform = { x = 1e9, y = 1e9 } })
  t.fails(function() nav.path(8, 8, 24, 24) end, "navigation's limit")
end)
