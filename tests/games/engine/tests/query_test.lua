local build = require("lib.build")

local function scatter(count)
  local all, kinds = {}, { "box", "circle", "capsule", "polygon", "concave" }
  for i = 1, count do
    local shape = build.shapes(2 ^ (math.random() * 7))[kinds[i % 5 + 1]]
    all[i] = build.thing(math.random(-400, 400), math.random(-400, 400), shape, {
      transform = { rotation = math.random() * 7, scale_x = i % 5 == 1 and 1 or math.random() * 4 - 2 },
    })
  end
  return all
end

local function holds(e, x, y)
  for _, found in ipairs(physics.overlap_point(x, y)) do
    if found == e then return true end
  end
  return false
end

test("a point is in a polygon exactly when a line from it crosses the outline an odd number of times", function(t)
  for _ = 1, 30 do
    t.load({})
    local points, count = {}, math.random(5, 40)
    for i = 1, count do
      local reach, angle = math.random(10, 100), i / count * 2 * math.pi
      points[i] = { reach * math.cos(angle), reach * math.sin(angle) }
    end
    local e = build.thing(0, 0, { shape = "polygon", points = points })
    for _ = 1, 100 do
      local x, y, inside = math.random() * 200 - 100, math.random() * 200 - 100, false
      for i, a in ipairs(points) do
        local b = points[i % count + 1]
        local crosses = (a[2] > y) ~= (b[2] > y) and x < a[1] + (y - a[2]) / (b[2] - a[2]) * (b[1] - a[1])
        inside = inside ~= crosses
      end
      t.equal(holds(e, x, y), inside)
    end
  end
end)

test("a ray's hits are the places where stepping along it enters something", function(t)
  scatter(150)
  local total = 0
  for _ = 1, 30 do
    local x, y, angle = math.random(-400, 400) + 0.1, math.random(-400, 400), math.random() * 7
    local dx, dy = math.cos(angle), math.sin(angle)
    local hits, entered, before = physics.raycast_all(x, y, x + dx * 500, y + dy * 500), {}, nil
    for i, hit in ipairs(hits) do
      t.ok(i == 1 or hit.distance >= hits[i - 1].distance)
      t.ok(holds(hit.entity, hit.x + dx * 1e-3, hit.y + dy * 1e-3))
      t.ok(not holds(hit.entity, hit.x - dx * 1e-2, hit.y - dy * 1e-2))
      entered[hit.entity.id .. "@" .. math.ceil(hit.distance)] = true
    end
    for step = 0, 500 do
      local now = {}
      for _, e in ipairs(physics.overlap_point(x + dx * step, y + dy * step)) do
        now[e] = true
        t.ok(not before or before[e] or entered[e.id .. "@" .. step])
      end
      before = now
    end
    if #physics.overlap_point(x, y) == 0 then t.equal(physics.raycast(x, y, x + dx * 500, y + dy * 500), hits[1]) end
    total = total + #hits
  end
  t.ok(total > 50)
end)

test("a cast goes as far as stepping along it finds nothing", function(t)
  scatter(100)
  build.map({ "#./#", "#L.#" })
  local hits = 0
  for round = 1, 200 do
    local x, y = math.random(-400, 400), math.random(-400, 400)
    local dx, dy, size = math.random(-300, 300), math.random(-300, 300), math.random(2, 30)
    local function overlaps(share, grown)
      local at_x, at_y = x + dx * share, y + dy * share
      return round % 2 == 0 and physics.overlap_circle(at_x, at_y, size + grown)
        or physics.overlap_box(at_x, at_y, size + 2 * grown, 2 * size + 2 * grown)
    end
    if #overlaps(0, 0) == 0 then
      local hit
      if round % 2 == 0 then
        hit = physics.cast_circle(x, y, size, dx, dy)
      else
        hit = physics.cast_box(x, y, size, 2 * size, dx, dy)
      end
      local share = hit and hit.distance / math.sqrt(dx ^ 2 + dy ^ 2) or 1
      for step = 0, 50 do t.equal(overlaps(share * step / 50, -0.01), {}) end
      if hit then
        hits = hits + 1
        t.ok(#overlaps(share, 0.01) > 0 and #physics.overlap_circle(hit.x, hit.y, 0.05) > 0)
      end
    end
  end
  t.ok(hits > 40)
end)

test("a ray through tiles hits once for each wall", function(t)
  build.map({ "..###..#./#", "..###..#.##" })
  for _, y in ipairs({ 8, 16 }) do
    local places = {}
    for i, hit in ipairs(physics.raycast_all(0, y, 400, y)) do places[i] = hit.x // 1 end
    t.equal(places, { 32, 112, y == 8 and 152 or 144 })
  end
end)

test("an entity is cast with its own colliders and layers, and glides along the floor", function(t)
  build.map({ "", "#########" })
  build.box(50, 8, 4, 16, { collider = { layer = "b" } })
  local wall = build.box(100, 8, 4, 16)
  for _, more in ipairs({ { character = {} }, {} }) do
    local e = build.thing(10, 9, { shape = "capsule", width = 10, height = 14, layer = "a" }, more)
    local hit = physics.cast(e, 200, 0)
    t.equal({ hit.entity, hit.normal_x }, { wall, -1 })
    t.near(hit.distance, 83)
    t.near(physics.cast(e, 0, 5).distance, 0)
    t.equal(physics.cast(e, 0, -5), nil)
    e:destroy()
  end
  t.fails(function() physics.cast(5, 0, 0) end, "argument 1 of cast (entity) must be an entity")
end)
