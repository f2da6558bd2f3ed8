local build = require("lib.build")

local function recorder(log)
  return { any = function(self, name, other, contact)
    if name:find("_e[nx]") then
      log[#log + 1] = ("%s %s %s%s"):format(self.name, name:sub(4), other.name, contact and contact.col or "")
    end
  end }
end

test("both sides hear of a collision, each from its own point of view", function(t)
  local seen = {}
  local hooks = { on_collision_enter = function(self, _, contact) seen[self.name] = contact end }
  build.box(40, 0, 16, 16, build.spy({ name = "wall" }, hooks))
  for _, mover in ipairs({ { body = { vx = 100 } }, { character = { vx = 100 } } }) do
    mover.name = "mover"
    local e = build.box(0, 0, 16, 16, build.spy(mover, hooks))
    t.step(30)
    t.equal({ seen.mover.normal_x, seen.mover.vx, seen.wall.normal_x, seen.wall.vx }, { -1, 100, 1, -100 })
    t.near(seen.mover.x, 32, 1)
    e:destroy()
    seen = {}
  end
end)

test("a callback may destroy both sides, spawn, move a third and change scene", function(t)
  local log, third = {}, world.spawn({})
  local hooks = { on_collision_enter = function(self, other)
    self:destroy()
    other:destroy()
    for _ = 1, 200 do build.box(0, 0, 4, 4, { body = {} }) end
    third:teleport(5, 6)
    log[#log + 1] = { self.name, #physics.overlap_box(0, 0, 2, 2), third.transform.x }
    scene.change("scenes/doors.json")
  end }
  build.box(0, 0, 16, 16, build.spy({ name = "a", body = {} }, hooks))
  build.box(10, 0, 16, 16, build.spy({ name = "b", body = {} }, hooks))
  t.step(2)
  t.equal(log, { { "a", 200, 5 }, { "b", 400, 5 } })
  t.equal(scene.current(), "scenes/doors.json")
end)

test("an arrow that touches two walls in one tick is destroyed once", function(t)
  local hits, ends = 0, 0
  build.box(20, -8, 4, 16)
  build.box(20, 8, 4, 16)
  build.box(0, 0, 4, 4, build.spy({ body = { vx = 300 } }, {
    on_collision_enter = function(self) hits = hits + 1; self:destroy() end,
    on_destroy = function() ends = ends + 1 end,
  }))
  t.step(20)
  t.equal({ hits, ends }, { 1, 1 })
end)

test("a survivor gets its exit when the other is destroyed", function(t)
  local log = {}
  build.box(0, 0, 16, 16, build.spy({ name = "zone", collider = { trigger = true } }, recorder(log)))
  local guest = build.box(0, 0, 4, 4, build.spy({ name = "guest", body = {} }, recorder(log)))
  build.box(0, 0, 4, 4, { name = "statue", collider = { ignore = { "default" } } })
  t.step(3)
  guest:destroy()
  t.step(3)
  t.equal(log, { "zone trigger_enter guest", "guest trigger_enter zone", "zone trigger_exit guest" })
end)

test("two static shapes never meet, and a moving trigger is swept", function(t)
  local log = {}
  build.box(0, 50, 16, 16, build.spy({ name = "still", collider = { trigger = true } }, recorder(log)))
  build.box(0, 50, 16, 16, { name = "rock" })
  build.box(100, 0, 1, 16, { name = "wire" })
  build.box(0, 0, 2, 2, build.spy({
    name = "dart", collider = { trigger = true }, body = { type = "kinematic", vx = 10000 },
  }, recorder(log)))
  t.step(3)
  t.equal(log, { "dart trigger_enter wire", "dart trigger_exit wire" })
end)

test("tiles enter and exit cell by cell", function(t)
  local log = {}
  build.map({ ".^^." })
  build.box(0, 12, 4, 4, build.spy({ name = "e", character = { vx = 60 } }, recorder(log)))
  t.step(70)
  t.equal(log, { "e trigger_enter map1", "e trigger_enter map2", "e trigger_exit map", "e trigger_exit map" })
end)

test("removing a tile or a collider ends the contact and the support", function(t)
  t.load({ gravity = { 0, 900 } })
  local log = {}
  local map, ledge = build.map({ "#" }), build.box(100, 8, 16, 16, { name = "ledge" })
  local a = build.box(8, -4, 8, 8, build.spy({ name = "a", body = {} }, recorder(log)))
  local b = build.box(100, -4, 8, 8, build.spy({ name = "b", character = {} }, recorder(log)))
  t.step(10)
  map.tilemap:set(0, 0, ".")
  ledge:remove("collider")
  t.step(30)
  t.equal(log, { "a collision_enter map0", "b collision_enter ledge", "a collision_exit map",
    "b collision_exit ledge" })
  t.ok(a.transform.y > 50 and b.transform.y > 50)
end)

test("layers and either side's `ignore` disable a pair", function(t)
  local function passes(wall, mover)
    t.load({})
    build.box(30, 0, 8, 80, { collider = wall })
    local e = build.box(0, 0, 8, 8, { collider = mover, body = { vx = 120 } })
    t.step(30)
    return e.transform.x > 40
  end
  t.equal({
    passes({ layer = "a" }, { layer = "b" }), passes({ layer = "a" }, { layer = "c" }),
    passes({ ignore = { "c" } }, { layer = "c" }), passes({ layer = "c" }, { ignore = { "c" } }),
  }, { true, false, true, true })
end)

test("a ray finds the nearest thing that its filter allows", function(t)
  local own = build.box(0, 8, 10, 10)
  local zone = build.box(20, 8, 4, 4, { collider = { trigger = true } })
  local ball = build.ball(40, 8, 5, { collider = { layer = "a" } })
  local map = build.map({ ".....##", "#######" })
  t.equal(physics.raycast(0, 8, 5000, 8), { entity = ball, x = 35, y = 8, normal_x = -1, normal_y = 0, distance = 35 })
  t.equal(physics.raycast(0, 8, 200, 8, { triggers = true }).entity, zone)
  t.equal(physics.raycast(0, 8, 34, 8), nil)
  local wall = physics.raycast(-20, 8, 200, 8, { exclude = own, layers = { "default" } })
  t.equal({ wall.entity, wall.x, wall.col, wall.row, wall.tile.char }, { map, 80, 5, 0, "#" })
  t.equal(physics.raycast(56, 8, 72, 24).normal_y, -1, "exactly into a seam")
  t.equal(physics.raycast(8, 24, 100, 24), nil, "from inside the ground")
  ball.transform.y = -100
  t.equal(physics.raycast(0, 8, 5000, 8).entity, map, "a move counts at once")
end)

test("overlaps come in id order, and touching is not overlapping", function(t)
  local far, near = build.box(20, 0, 10, 10), build.ball(0, 0, 5)
  t.equal(physics.overlap_box(10, 0, 30, 4), { far, near })
  t.equal(physics.overlap_box(10, 0, 10, 4), {})
  t.equal(physics.overlap_circle(10, 0, 5.01), { far, near })
  near:destroy()
  t.equal(physics.overlap_circle(10, 0, 50), { far })
end)

test("a bullet hears of a wall before what is behind it", function(t)
  local log = {}
  build.box(40, 0, 8, 8, { name = "enemy" })
  build.box(30, 0, 4, 40, { name = "wall" })
  build.box(0, 0, 2, 2, build.spy({ collider = { trigger = true }, body = { type = "kinematic", vx = 3000 } }, {
    on_trigger_enter = function(self, other) log[#log + 1] = other.name; self:destroy() end,
  }))
  t.step(3)
  t.equal(log, { "wall" })
end)

test("a body that is written far away sweeps nothing on the way", function(t)
  local log = {}
  local bystander = build.box(160, 0, 8, 8, { name = "bystander", character = {} })
  local slab = build.box(320, 0, 16, 16, { body = { type = "kinematic" } })
  local zone = build.box(180, 0, 2, 2,
    build.spy({ name = "zone", collider = { trigger = true }, body = { type = "kinematic" } }, recorder(log)))
  t.step(2)
  slab.transform.x, zone.transform.x = 0, 140
  t.step(2)
  t.equal({ bystander.transform.x, log }, { 160, {} })
end)

test("a collider that is not enabled is as one that was removed", function(t)
  local function play(open, close)
    t.load({})
    local log = {}
    local door = build.box(20, 0, 16, 16, build.spy({ name = "door" }, recorder(log)))
    local hero = build.box(0, 0, 16, 16, build.spy({ name = "hero", character = { vx = 60 } }, recorder(log)))
    t.step(10)
    open(door)
    log[#log + 1] = #physics.overlap_box(20, 0, 2, 2)
    hero.character.vx = 60
    t.step(60)
    close(door)
    return { log, math.floor(hero.transform.x + 0.5), #physics.overlap_box(20, 0, 2, 2) }
  end
  local switched = play(function(e) e.collider.enabled = false end, function(e) e.collider.enabled = true end)
  t.equal(switched, play(function(e) e:remove("collider") end, function(e) e:add("collider") end))
  t.equal(switched, { {
    "door collision_enter hero", "hero collision_enter door", 0, "door collision_exit hero", "hero collision_exit door",
  }, 64, 1 })
  local crate = build.box(0, 99, 2, 2, { body = {}, collider = { density = 3 } })
  t.equal(crate.body.mass, 12)
  crate.collider.enabled = false
  t.equal(crate.body.mass, 1)
end)
