---@param entities Entity[]
---@param holds fun(entity: Entity): boolean
---@return integer
local function count(entities, holds)
  local total = 0
  for _, entity in ipairs(entities) do
    if holds(entity) then total = total + 1 end
  end
  return total
end

local function asleep(entity) return entity.body.asleep end
local function broken(entity) return entity.joint.broken end

test("the stacks stand and fall asleep, and every domino topples", function(t)
  t.load("scenes/stacks.json")
  t.step(1)
  t.screenshot("stacks")
  t.step(360)
  for tag, height in pairs({ pyramid = 12 * 24 - 12, column = 8 * 30 - 15 }) do
    local boxes = world.tagged(tag)
    t.equal(count(boxes, asleep), #boxes, tag)
    t.near(boxes[#boxes].transform.y, 510 - height, 4, tag)
  end
  t.equal(count(world.tagged("domino"), function(domino) return domino.transform.rotation > 1 end), 14)
end)

test("each joint holds what it should", function(t)
  t.load("scenes/joints.json")
  local function joint_of(name) return world.find(name):children()[1].joint end
  t.step(1)
  t.screenshot("joints")
  local rod, rope, slider = joint_of("distance"), joint_of("rope"), joint_of("slider")
  local least, most, lowest = 0, 0, 0
  t.ok(rope.position < rope.length - 10, "the rope starts slack")
  for _ = 1, 300 do
    t.step()
    t.near(rod.position, 150, 1)
    t.ok(rope.position < rope.length + 2)
    least, most = math.min(least, slider.position), math.max(most, slider.position)
    lowest = math.max(lowest, world.find("spring").transform.y)
  end
  t.near(least, -90, 2)
  t.near(most, 90, 2)
  t.ok(lowest > 240 and lowest < 290, "the spring stretches, and pulls back")
  t.near(world.find("hinge").body.angular_velocity, math.pi / 2, 0.1)
  t.near(world.find("tip").transform.y, 410, 25, "the board stays up")
end)

test("the bridge bears its crates, and breaks under a dropped weight", function(t)
  t.load("scenes/bridge.json")
  local joints = world.tagged("breakable")
  t.step(180)
  t.equal(count(joints, broken), 0)
  t.equal(count(world.tagged("crates"), function(crate) return crate.transform.y < 360 end), 6)
  t.tap("act")
  t.step_until(function() return count(joints, broken) > 0 end, 120)
  t.ok(#world.tagged("burst") > 0)
  t.step_until(function() return world.tagged("plank")[10].transform.y > 450 end, 180)
end)

test("the car crosses the hills with the camera behind it, and brakes", function(t)
  t.load("scenes/car.json")
  local chassis = world.find("chassis")
  t.press("right")
  t.step_until(function() return chassis.transform.world_x > 6000 end, 1500)
  t.near(view.from_world(chassis.transform.world_x, 0), 420, 120)
  t.release("right")
  t.press("act")
  t.step_until(function() return math.abs(chassis.body.vx) < 5 end, 180)
end)

test("the ragdoll tumbles down the stairs within the limits of its hinges", function(t)
  t.load("scenes/ragdoll.json")
  for _ = 1, 240 do
    t.step()
    for entity in world.each("joint") do
      local joint = entity.joint
      t.ok(joint.position > joint.min - 0.25 and joint.position < joint.max + 0.25, entity.parent.name)
    end
  end
  t.ok(world.find("ragdoll"):child("chest").transform.world_y > 420)
end)

test("a parcel rides a belt, and is thrown up through the one-way floor to land on it", function(t)
  t.load("scenes/factory.json")
  local parcel = world.tagged("parcel")[6]
  for _, other in ipairs(world.tagged("parcel")) do
    if other ~= parcel then other:destroy() end
  end
  t.step(30)
  t.near(parcel.body.vx, -110, 2)
  t.step_until(function() return parcel.transform.y < 150 end, 180)
  t.step_until(function() return parcel.body.vx > 100 end, 120)
  t.near(parcel.transform.y, 172, 6)
end)

test("a bullet strikes a plate thinner than its stride, and shows the impulse", function(t)
  t.load("scenes/factory.json")
  t.tap("act")
  local bullet = world.find("bullet")
  t.step_until(function() return bullet.struck end, 10)
  t.equal(bullet.struck, world.tagged("target")[1])
  t.ok(bullet.impulse > 300)
  local caption = ("%.0f"):format(bullet.impulse)
  t.equal(count(world.tagged("burst"), function(burst) return burst.caption == caption end), 1)
end)

test("the queries follow the mouse", function(t)
  t.load("scenes/queries.json")
  t.move_mouse(900, 290)
  t.step(2)
  local hits = world.find("ray").hits
  t.equal(#hits, 5, "a ball, three arms and a triangle")
  t.near(hits[1].x, 240, 0.01)
  t.move_mouse(270, 290)
  t.step()
  local circle, box = world.find("circle").hits[1], world.find("box").hits[1]
  t.equal({ circle.entity.name, box.entity.name }, { "near", "near" })
  t.near(circle.distance, math.sqrt(180 ^ 2 + 160 ^ 2) - 30 - 16, 0.5)
end)

test("the character keeps to the floor over the steps, and is crushed if it waits", function(t)
  t.load("scenes/character.json")
  local walker = world.find("walker")
  t.step(2)
  t.press("right")
  t.step_until(function()
    t.ok(walker.character.on_floor)
    return walker.transform.x > 480
  end, 150)
  t.step_until(function() return walker.transform.x > 630 end, 240)
  t.release("right")
  t.step_until(function() return walker.crushes == 1 end, 240)
  t.near(walker.transform.x, 50, 5)
end)

test("ten thousand balls stay in their tank, and take one draw call", function(t)
  t.load("scenes/balls.json")
  t.step(30)
  t.equal(count(world.tagged("grain"), function(ball)
    local x, y = ball.transform.x, ball.transform.y
    return x > 200 and x < 3640 and y < 2040
  end), 10000)
  t.equal(t.draw_calls(), 1)
end)
