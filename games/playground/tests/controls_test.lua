local tour = require("lib.tour")

---@param t table
---@param x number in the view
---@param y number
local function click(t, x, y)
  t.move_mouse(x, y)
  t.tap("mouse:left")
end

test("the mouse lifts a sleeping box, and lets it fall", function(t)
  t.load("scenes/stacks.json")
  local box = world.tagged("column")[8]
  t.step_until(function() return box.body.asleep end)
  t.move_mouse(box.transform.x, box.transform.y)
  t.press("mouse:left")
  t.step()
  t.move_mouse(480, 290)
  t.step(45)
  t.near(box.transform.x, 480, 3)
  t.near(box.transform.y, 290, 3)
  t.release("mouse:left")
  t.step(20)
  t.ok(not world.find("grip") and box.transform.y > 320)
end)

test("a compound body is held by any of its parts, and the floor not at all", function(t)
  t.load("scenes/stacks.json")
  t.move_mouse(700, 530)
  t.press("mouse:left")
  t.step()
  t.equal(world.find("grip"), nil)
  t.release("mouse:left")
  t.step()
  t.move_mouse(520, 490)
  t.press("mouse:left")
  t.step()
  t.equal(world.find("grip").joint.body, world.find("table"))
end)

test("every scene has a body that the mouse moves", function(t)
  local bodies = {
    stacks = "bowl", joints = "rope", bridge = "weight", car = "chassis", ragdoll = "head",
    queries = "near", balls = "big", sprites = "nozzle 3",
  }
  local tags = { factory = "parcel", character = "crates" }
  for _, path in ipairs(tour.SCENES) do
    t.load(path)
    t.step()
    local name = path:match("(%w+)%.json")
    local target = bodies[name] and world.find(bodies[name]) or world.tagged(tags[name])[1]
    -- The centre of the bowl is its hollow.
    local x, y = view.from_world(target.transform:to_world(0, name == "stacks" and 32 or 0))
    t.move_mouse(x, y)
    t.press("mouse:left")
    t.step()
    t.equal(world.find("grip").joint.body, target, path)
    t.move_mouse(x, y - 25)
    t.step(20)
    local _, held_y = view.from_world(world.find("grip").joint:anchors())
    t.near(held_y, y - 25, 8, path)
    t.release("mouse:left")
  end
end)

test("keys and arrows change scene, and wrap round", function(t)
  t.load(tour.SCENES[1])
  t.tap("key:N")
  t.equal(scene.current(), tour.SCENES[2])
  click(t, 925, 18)
  t.equal(scene.current(), tour.SCENES[3])
  click(t, 775, 18)
  t.tap("key:P")
  t.equal(scene.current(), tour.SCENES[1])
  t.tap("key:P")
  t.equal(scene.current(), tour.SCENES[#tour.SCENES])
  t.tap("key:N")
  t.equal(scene.current(), tour.SCENES[1])
end)

test("R restarts the scene", function(t)
  t.load("scenes/bridge.json")
  world.find("weight"):destroy()
  t.tap("key:R")
  t.ok(world.find("weight"))
end)
