local function emitter(fields)
  return world.spawn({ particles = fields })
end

test("a rate gives that many a second, for as long as it is asked", function(t)
  t.load({ entities = {} })
  local slow, timed = emitter({ rate = 7, life = 99 }), emitter({ rate = 100, life = 99, duration = 0.25 })
  t.step(120)
  t.equal(slow.particles.count, 14)
  t.equal(timed.particles.count, 25)
  t.equal(timed.particles.emitting, false)
  timed.particles.emitting, slow.particles.emitting = true, false
  t.step(60)
  t.equal({ slow.particles.count, timed.particles.count }, { 14, 50 })
end)

test("a burst comes at once, and an effect can remove itself", function(t)
  t.load({ entities = {} })
  local kept, once = emitter({}), emitter({ burst = 30, life = 0.5, destroy_when_done = true })
  kept.particles:emit(5)
  t.equal(kept.particles.count, 5)
  t.step(29)
  t.equal(once.particles.count, 30)
  kept.particles:clear()
  t.step(2)
  t.equal({ once.alive, kept.alive, kept.particles.count }, { false, true, 0 })
end)

test("particles rest while time does", function(t)
  t.load({ entities = {} })
  local source = emitter({ rate = 60, burst = 3, life = 0.1 })
  game.time_scale = 0
  t.step(60)
  t.equal(source.particles.count, 3)
end)

test("particles take nothing from the game's random numbers", function(t)
  t.load({ entities = {} })
  math.randomseed(5)
  local expected = math.random(1 << 40)
  math.randomseed(5)
  emitter({ rate = 500, shape = "circle" }).particles:emit(50)
  t.step(10)
  t.equal(math.random(1 << 40), expected)
end)

test("particles go back with a snapshot, and a seed repeats them", function(t)
  t.load({ entities = {} })
  local fields = { burst = 5000, life_spread = 0.9, seed = 4 }
  local a, b, other = emitter(fields), emitter(fields), emitter({ burst = 5000, life_spread = 0.9 })
  t.step(10)
  local before = t.snapshot()
  t.step(50)
  local count = a.particles.count
  t.equal(b.particles.count, count)
  t.ok(other.particles.count ~= count)
  t.restore(before)
  t.ok(a.particles.count > count)
  t.step(50)
  t.equal(a.particles.count, count)
end)

test("a wrong curve or too many particles is an error that changes nothing", function(t)
  t.load({ entities = {} })
  local source = emitter({ colors = { "#f00" } }).particles
  t.fails(function() source.colors = { "#0f0", "red" } end, "each of particles.colors must be a colour")
  t.fails(function() source.sizes = { -1 } end, "each of particles.sizes")
  t.fails(function() source.sizes = { ("\1"):rep(17):byte(1, -1) } end, "more points than the limit of 16")
  t.fails(function() source.space = "local" end, "only when the particles is added")
  source:emit(1)
  t.fails(function() source:emit(1000000) end, "limit of 1000000 particles")
  t.equal({ source.colors, source.count }, { { "#f00" }, 1 })
end)

test("align_to_motion turns each particle the way that it flies", function(t)
  for _, turned in ipairs({ { rotation = "90deg" }, { align_to_motion = true } }) do
    t.load({ entities = {} })
    turned.image, turned.size, turned.burst, turned.speed = "assets/strip.png", 12, 1, 60
    turned.direction, turned.direction_spread = "90deg", 0
    emitter(turned):teleport(20, 10)
    t.step(6)
    t.screenshot("aligned")
  end
end)
