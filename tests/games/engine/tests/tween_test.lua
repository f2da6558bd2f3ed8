test("a tween takes a field over from one that began before it", function(t)
  local e, completed = world.spawn({}), false
  e:tween(e.transform, { x = 100, y = 100 }, 1, { on_complete = function() completed = true end })
  t.step(6)
  e:tween(e.transform, { x = 0 }, 0.1)
  t.step(30)
  t.equal({ e.transform.x, completed }, { 0, false })
  t.step(30)
  t.equal({ e.transform.x, e.transform.y, completed }, { 0, 100, true })
end)

test("a delayed tween takes over only as it begins, whichever was made first", function(t)
  local e, dial = world.spawn({}), { turn = 0 }
  e:tween(dial, { turn = -5 }, 0.1, { delay = 0.5 })
  e:tween(dial, { turn = 60 }, 1)
  t.step(20)
  t.near(dial.turn, 20)
  t.step(60)
  t.equal(dial.turn, -5)
end)

test("tweens of other targets are left alone, and an endless one ends once it has nothing to move", function(t)
  local a, b = world.spawn({ parallax = {} }), world.spawn({})
  local endless = a:tween(a.transform, { x = 9 }, 1, { loop = true })
  a:tween(a.parallax, { x = 7 }, 0.5)
  b:tween(b.transform, { x = 8 }, 0.5)
  t.step(2)
  t.ok(endless:active())
  b:tween(a.transform, { x = 6 }, 0.5)
  t.step(60)
  t.equal({ a.transform.x, a.parallax.x, b.transform.x, endless:active() }, { 6, 7, 8, false })
end)

test("a coroutine can wait for a task", function(t)
  local e, seen = world.spawn({}), {}
  e:coroutine(function()
    wait(e:tween(e.transform, { x = 50 }, 0.5))
    seen.x = e.transform.x
    wait(e:after(9, error))
  end)
  t.step(29)
  t.equal(seen, {})
  t.step(2)
  t.equal(seen, { x = 50 })
end)

test("a tween that overshoots stops short of a least value that means something else", function(t)
  local e = world.spawn({ text = { visible_characters = 0 }, sprite = { width = 100, height = 100 } })
  local label = world.spawn({ widget = { type = "label", visible_characters = 0, width = 100 } })
  e:tween(e.text, { visible_characters = 100 }, 0.5, { ease = "in_back" })
  e:tween(label.widget, { visible_characters = 100 }, 0.5, { ease = "in_back" })
  e:tween(label.widget, { width = 1 }, 0.5, { ease = "out_back" })
  e:tween(e.sprite, { width = 1, height = 0 }, 0.5, { ease = "out_back" })
  for _ = 1, 30 do
    t.step()
    t.ok(e.text.visible_characters > -1 and label.widget.visible_characters > -1, "not all of the text")
    t.ok(e.sprite.width > 0 and label.widget.width > 0, "not the natural width")
  end
  t.equal({ e.text.visible_characters, e.sprite.width, e.sprite.height }, { 100, 1, 0 })
end)

test("a delayed tween that could not begin still moves every field once it can", function(t)
  local e, dial = world.spawn({}), { a = 0, b = 0 }
  e:tween(dial, { a = 1, b = 1 }, 0.1, { delay = 0.01 })
  dial.b = nil
  t.fails(t.step, "the target's b must be a number")
  dial.b = 0
  t.step(10)
  t.equal(dial, { a = 1, b = 1 })
end)
