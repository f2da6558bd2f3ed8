-- The scene's own nozzles and fountains with a smaller crowd, since the same rules hold for any number.
---@param t table
---@param properties table
---@return Entity
local function load_fountains(t, properties)
  local smaller = data.json("scenes/sprites.json")
  smaller.entities[#smaller.entities].properties = properties
  t.load(smaller)
  return world.find("fountains")
end

test("the sprite scene starts with twenty thousand, which have no script or collider", function(t)
  t.load("scenes/sprites.json")
  t.step(2)
  local charms = world.tagged("charm")
  t.equal(#charms, 20000)
  t.equal(charms[1].collider, nil)
  t.equal(world.find("fountains"):caption(), "20,000 sprites")
  t.tap("key:Space")
  t.tap("key:T")
  t.ok(t.draw_calls() <= 3)
end)

test("every sprite keeps moving and stays in view, flight after flight", function(t)
  load_fountains(t, { count = 300 })
  local charms, heights, highest = world.tagged("charm"), {}, 540
  for _ = 1, 50 do
    t.step(11)
    for index, charm in ipairs(charms) do
      local x, y = charm.transform.x, charm.transform.y
      t.ok(x > 0 and x < 960 and y > 0 and y < 540, "in view")
      t.ok(y ~= heights[index], "moving")
      heights[index], highest = y, math.min(highest, y)
    end
  end
  t.ok(highest < 110)
end)

test("keys add and remove sprites, from none to the most", function(t)
  local fountains = load_fountains(t, { count = 400, step = 400, most = 1000 })
  for _, step in ipairs({
    { "key:Up", 800 }, { "key:Up", 1000 }, { "key:Up", 1000 }, { "key:Down", 600 }, { "key:Down", 200 },
    { "key:Down", 0 }, { "key:Down", 0 }, { "key:Up", 400 },
  }) do
    t.tap(step[1])
    t.equal(#world.tagged("charm"), step[2])
  end
  t.equal(fountains:caption(), "400 sprites")
end)

test("keys spin and tint the sprites, new ones too, and switch back", function(t)
  local fountains = load_fountains(t, { count = 1000, step = 1000 })
  t.tap("key:Space")
  t.tap("key:T")
  t.tap("key:Up")
  t.equal(fountains:caption(), "2,000 sprites, spinning, tinted")
  for _, charm in ipairs(world.tagged("charm")) do
    t.ok(charm.body.angular_velocity ~= 0 and charm.sprite.color ~= "#ffffff")
  end
  t.screenshot("sprites")
  t.tap("key:Space")
  t.tap("key:T")
  for _, charm in ipairs(world.tagged("charm")) do
    t.equal({ charm.transform.rotation, charm.sprite.color, charm.sprite.source[2] }, { 0, "#ffffff", 0 })
  end
end)

test("a fountain goes where its nozzle does", function(t)
  load_fountains(t, { count = 241 * 5 })
  world.find("nozzle 3"):teleport(60, 496)
  t.step(3)
  local near = 0
  for _, charm in ipairs(world.tagged("charm")) do
    local is_leaf = charm.sprite.source[1] == 24
    if is_leaf and math.abs(charm.transform.x - 60) < 5 then near = near + 1 end
  end
  t.equal(near, 3, "one for each tick")
end)
