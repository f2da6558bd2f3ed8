local build = require("lib.build")

local function watch_clicks()
  local log = {}
  input.bind("grab", { "mouse:left" })
  world.spawn(build.spy({}, { any = function(_, name)
    if name == "update" and (input.pressed("grab") or input.released("grab")) then
      log[#log + 1] = { input.mouse() }
    end
  end }))
  return log
end

test("a test can drag", function(t)
  local log = watch_clicks()
  t.drag(1, 2, 30, 40)
  t.equal(log, { { 1, 2 }, { 30, 40 } })
end)

test("a test can click any entity, in the world or on the screen", function(t)
  local log = watch_clicks()
  world.spawn({ transform = { x = 500, y = 500 }, camera = { zoom = 2 } })
  t.step()
  t.click(world.spawn({ transform = { x = 504, y = 497 } }))
  t.equal(log[1], { 504, 497 })
  t.move_mouse(world.spawn({ transform = { x = -3, y = 5 }, screen = { anchor_x = 1 } }))
  t.step()
  t.equal({ input.mouse_in_view() }, { view.size() - 3, 5 })
end)

test("the wheel's notches are seen in one tick", function(t)
  local turns = {}
  world.spawn({}):every(0, function() turns[#turns + 1] = input.wheel() end)
  t.wheel(-3)
  t.equal(turns, { -3, 0 })
end)
