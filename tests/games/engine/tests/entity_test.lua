local build = require("lib.build")

test("an entity is one table, with its components, properties, methods and own fields", function(t)
  local walker = world.spawn("prefabs/walker.json", { name = "w" })
  t.ok(rawequal(walker, world.find("w")) and rawequal(walker, walker:child("eye").parent))
  t.equal({ walker.speed, walker:stride(), walker.health.hp, walker.name }, { 20, 40, 5, "w" })
  t.equal({ walker.body, walker.unset }, {})
  walker.mood = "calm"
  t.equal(world.tagged("walker")[1].mood, "calm")
  t.fails(function() walker.sprite = {} end, "'sprite' is a component")
  t.fails(function() walker.id = 3 end, "'id' is a member of every entity")
end)

test("overrides merge field by field, add up tags, match children by name, and can remove", function(t)
  local walker = world.spawn("prefabs/walker.json", {
    tags = { "boss" }, sprite = { z = 7 }, health = false,
    children = { { name = "eye", transform = { y = 9 } }, { name = "hat" } },
  })
  t.equal({ walker.sprite.z, walker.sprite.width, walker.health }, { 7, 4 })
  t.ok(walker:has_tag("walker") and walker:has_tag("boss"))
  t.equal({ #walker:children(), walker:child("eye").transform.x, walker:child("eye").transform.y }, { 2, 1, 9 })
  t.equal(world.spawn("prefabs/walker.json").sprite.z, 2, "the prefab is untouched")
end)

test("table defaults are copied, and overrides from a script are shared", function(t)
  local first, second = world.spawn("prefabs/walker.json"), world.spawn("prefabs/walker.json")
  first.bag.coins = 5
  t.equal(second.bag.coins, 0)
  local bag = {}
  t.ok(rawequal(world.spawn("prefabs/walker.json", { properties = { bag = bag } }).bag, bag))
  t.equal(world.spawn("prefabs/walker.json", { properties = { target = print } }).target, print)
end)

test("a renamed property is an error with its place and a suggestion", function(t)
  t.fails(function() t.load("scenes/renamed.json") end,
    "scenes/renamed.json:3:56: scripts/walker.lua has no property 'sped' (did you mean 'speed'?)")
end)

test("faulty scripts and properties are refused, and leave no entity behind", function(t)
  local function refused(overrides, text)
    t.fails(function() world.spawn("prefabs/walker.json", overrides) end, text)
    t.equal(world.count(), 0)
  end
  refused({ properties = { speed = "fast" } }, "'speed' must be a number")
  refused({ scripts = { "scripts/rival.lua" } }, "scripts/rival.lua:3: 'speed' is declared by scripts/walker.lua too")
  refused({ scripts = { "scripts/greedy.lua" } }, "scripts/greedy.lua:3: 'health' is a component")
  refused({ scripts = { "scripts/Walker.lua" } }, "did you mean 'scripts/walker.lua'?")
  refused({ body = { mass = 0 } }, "body.mass must be")
  refused({ body = {}, character = {} }, "a body or a character, not both")
  t.step()
end)

test("references to entities are found whichever comes first in the file", function(t)
  t.load("scenes/doors.json")
  t.equal(world.find("key").target, world.find("door"))
  t.equal(world.find("door").health.rival, world.find("key"))
end)

test("fields read back exactly, and wrong ones say what is wrong", function(t)
  local e = world.spawn({ health = {}, sprite = {}, collider = {} })
  e.transform.x = 0.1 + 0.2
  e.transform.y = 4.0
  e.transform.rotation = "90deg"
  t.equal({ e.transform.x, math.type(e.transform.y), e.transform.rotation }, { 0.1 + 0.2, "integer", math.pi / 2 })
  e.health.scars[1] = 99
  t.equal(e.health.scars, { 1, 2 }, "a list reads as a copy")
  e.collider.ignore = { "c", "a" }
  t.equal(e.collider.ignore, { "a", "c" })
  t.fails(function() return e.sprite.colour end, "sprite has no field 'colour' (did you mean 'color'?)")
  t.fails(function() e.transform.x = "3" end, 'transform.x must be a number, got the string "3"')
  t.fails(function() e.transform.x = 0 / 0 end, "got NaN")
  t.fails(function() e.health.immune = 1 end, "health.immune must be true or false")
  t.fails(function() e.transform.world_x = 1 end, "read-only")
  t.fails(function() e.sprite.alpha = 2 end, "from 0 to 1")
  t.equal(e.transform.x, 0.1 + 0.2)
end)

test("touching scalar fields makes no garbage", function(t)
  local e = world.spawn({ body = {}, sprite = {}, health = {} })
  local function touch()
    e.transform.x = e.transform.x + e.body.vx + 0.5
    e.sprite.flip_x = not e.sprite.flip_x
    e.health.hp = e.alive and e.id
  end
  touch()
  collectgarbage("stop")
  touch()
  local before = collectgarbage("count")
  for _ = 1, 1000 do touch() end
  t.equal(collectgarbage("count"), before)
end)

test("adding twice gives one component, and destroying twice is harmless", function(t)
  local e = world.spawn({})
  e:add("health", { hp = 7 })
  t.equal(e:add("health", { label = "ill" }).hp, 7)
  local found = 0
  for _ in world.each("health") do found = found + 1 end
  t.equal(found, 1)
  e:destroy()
  e:destroy()
  t.step()
  e:destroy()
  t.equal(world.count(), 0)
end)

test("components last until the tick ends, and a script's fields for good", function(t)
  local walker = world.spawn("prefabs/walker.json", { name = "w" })
  local eye, health = walker:child("eye"), walker.health
  walker:destroy()
  t.equal({ walker.alive, eye.alive, health.hp, world.find("w") }, { false, false, 5 })
  t.step()
  world.spawn("prefabs/walker.json")
  t.equal({ walker.speed, walker.name, walker:has_tag("walker") }, { 20, "w", false })
  t.fails(function() return health.hp end, "this health no longer exists")
  t.fails(function() return walker.health end, "was destroyed and removed")
end)

test("a loop skips no survivor while it spawns and destroys", function(t)
  local first = {}
  for i = 1, 50 do first[i] = world.spawn({ health = { hp = i } }) end
  local seen = {}
  for e in world.each("health") do
    seen[#seen + 1] = e.health.hp
    first[e.health.hp + 1]:destroy()
    for _ = 1, 40 do world.spawn({ health = { hp = -1 } }) end
  end
  t.equal(#seen, 25)
  for i, hp in ipairs(seen) do t.equal(hp, 2 * i - 1) end
end)

test("an update loop skips no survivor either, and the newly spawned wait a tick", function(t)
  local updates, all = {}, {}
  local function count(self) updates[self] = (updates[self] or 0) + 1 end
  for i = 1, 30 do
    all[i] = world.spawn(build.spy({}, { update = function(self)
      count(self)
      if game.tick == 1 and i % 3 == 1 then
        all[i + 1]:destroy()
        for _ = 1, 20 do all[#all + 1] = world.spawn(build.spy({}, { update = count })) end
      end
    end }))
  end
  t.step(2)
  for i, e in ipairs(all) do t.equal(updates[e], i > 30 and 1 or i % 3 ~= 2 and 2 or nil) end
end)

test("set_parent keeps the place, and refuses a cycle by showing it", function(t)
  local a = world.spawn({ name = "a", transform = { x = 10, rotation = "90deg", scale_x = 2, scale_y = 2 } })
  local b = world.spawn({ name = "b", transform = { x = 10, y = 8 } })
  local c = world.spawn({ name = "c" })
  b:set_parent(a)
  t.near(b.transform.x, 4)
  t.near(b.transform.world_y, 8)
  c:set_parent(b, false)
  t.near(c.transform.world_x, 10)
  t.fails(function() a:set_parent(c) end, "cycle: 'a' (id 1) -> 'c' (id 3) -> 'b' (id 2) -> 'a' (id 1)")
end)

test("tiles can be read and written, and some stand for entities", function(t)
  local map = build.map({ "#w", "^" }, { transform = { x = 100 } }).tilemap
  local walker = world.tagged("walker")[1]
  t.equal({ walker.transform.x, walker.transform.y, walker.parent }, { 124, 8 })
  t.equal({ map:get(0, 0), map:get(1, 0), map:get(1, 1), map:get(2, 0) }, { "#", ".", "." })
  t.equal({ map:cell_at(99, 17) }, { -1, 1 })
  t.ok(map:tile(0, 1):has_tag("spike"))
  map:set(1, 1, "w")
  map:set(0, 0, "=")
  t.equal({ #world.tagged("walker"), map.rows }, { 2, { "=.", "^." } })
  t.fails(function() map:set(0, 0, "?") end, "no tile '?'")
  t.fails(function() map:set(5, 0, "#") end, "outside this map")
end)

test("an error in start, or in adding a component, leaves nothing half made", function(t)
  local family = build.spy({ children = { build.spy({}, { start = error }) } }, { update = error, on_destroy = error })
  t.ok(not pcall(world.spawn, family))
  t.step(2)
  t.equal(world.count(), 0)
  local e = world.spawn({})
  t.fails(function() e:add("health", { rival = { ["$entity"] = "nobody" } }) end, "no entity is named 'nobody'")
  t.equal(e.health, nil)
end)

test("a tileset from a script keeps its prefabs' properties", function(t)
  local tiles = { w = { prefab = "prefabs/walker.json", properties = { speed = 5 } } }
  local map = world.spawn({ tilemap = { tileset = { tiles = tiles }, rows = { "." } } })
  for _ = 1, 9 do world.spawn("prefabs/walker.json"):destroy() end
  map.tilemap:set(0, 0, "w")
  t.equal(world.tagged("walker")[1].speed, 5)
end)

test("a removed entity shares nothing with those that come after it", function(t)
  local old = world.spawn("prefabs/walker.json")
  local id, sprite = old.id, old.sprite
  t.equal(old:stride(), 40)
  old:destroy()
  t.step()
  local new = world.spawn({ transform = { x = 7 } })
  t.equal({ new.transform.x, new.sprite, new.stride, new.alive }, { 7, nil, nil, true })
  t.equal({ old.id, old.alive, old:stride(), tostring(old), getmetatable(old) },
    { id, false, 40, "entity " .. id, "entity" })
  t.fails(function() return old.transform end, "was destroyed and removed")
  t.fails(function() return sprite.z end, "no longer exists")
  t.fails(function() old.sprite = {} end, "'sprite' is a component")
end)

test("a table with very many keys is read whole, and one with mixed keys is refused", function(t)
  local wide = {}
  for i = 1, 100 do wide["key" .. i] = i end
  save.write("wide", wide)
  t.equal(save.read("wide"), wide)
  t.fails(function() world.spawn({ transform = { x = 1, [true] = 2 } }) end, "transform")
end)

test("a function cannot be assigned as a callback, which would never be called", function(t)
  local deck = world.spawn({})
  t.fails(function() deck.draw = print end, "'draw' is a callback, which is called only if a script declares it")
  deck.draw, deck.deal = { 1, 2 }, print
  t.equal({ #deck.draw, deck.deal == print }, { 2, true })
end)
