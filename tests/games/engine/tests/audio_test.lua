local BEEP, OTHER, LONG = "assets/beep.wav", "assets/beep.ogg", "assets/sweep.ogg"

local function listen(name)
  local heard = {}
  world.spawn({}):on(name, function(number, late) heard[#heard + 1] = { number, game.tick, late } end)
  return heard
end

local function playing(voices)
  local list = {}
  for i, voice in ipairs(voices) do list[i] = voice:playing() end
  return list
end

test("beats and bars come on their ticks, and count on through the loop", function(t)
  local beats, bars = listen("beat"), listen("bar")
  audio.music(BEEP, { tempo = 120, offset = 0.1, beats_per_bar = 3 })
  t.near(audio.beat(), -0.2, 1e-9)
  t.step(96)
  t.equal(beats, { { 0, 6, 0 }, { 1, 36, 0 }, { 2, 66, 0 }, { 3, 96, 0 } })
  t.equal(bars, { { 0, 6, 0 }, { 1, 96, 0 } })
  t.equal(audio.beat(), 3)
  t.step(36000)
  t.equal(beats[#beats], { 1203, 36096, 0 })
end)

test("no beat is lost or told twice, even with several to a tick", function(t)
  local beats = listen("beat")
  audio.music(BEEP, { tempo = 997, pitch = 10 })
  t.step(60)
  t.equal(#beats, 167)
  for i, beat in ipairs(beats) do
    t.equal(beat[1], i - 1)
    t.near(beat[2] / 60 - beat[3], (i - 1) * 60 / 9970, 1e-9)
  end
end)

test("the beat follows the music's pitch and pause, and not the time scale", function(t)
  local tune = audio.music(BEEP, { tempo = 120 })
  game.time_scale = 0
  t.step(30)
  tune:set({ pitch = 2 })
  t.step(30)
  t.equal({ audio.beat(), audio.tempo() }, { 3, 240 })
  tune:set({ paused = true })
  local at = tune:time()
  t.step(30)
  t.equal({ audio.beat(), tune:time(), tune:playing() }, { 3, at, true })
end)

test("the distance to the beat is signed, and allows for latency", function(t)
  t.equal({ audio.beat(), audio.beat_distance(), audio.tempo() }, { 0, math.huge, 0 })
  audio.music(BEEP, { tempo = 120 })
  t.step(27)
  t.near(audio.beat_distance(), -0.05, 1e-9)
  t.step(9)
  t.near(audio.beat_distance(), 0.1, 1e-9)
  t.equal(audio.latency(0.125), 0.125)
  t.near(audio.beat_distance(), -0.025, 1e-9)
  t.near(audio.beat(), 1.2, 1e-9)
  audio.music(OTHER)
  t.equal(audio.beat_distance(), math.huge)
end)

test("asking again keeps the music, its beat and its layers", function(t)
  local beats = listen("beat")
  local options = { tempo = 120, layers = { bass = LONG } }
  local tune = audio.music(LONG, options)
  t.equal(audio.layer("bass"), 0)
  for _ = 1, 60 do
    audio.music(LONG, game.tick % 2 == 0 and options or nil)
    audio.layer("bass", 1, 2)
    t.step()
  end
  t.near(tune:time(), 1, 1e-9)
  t.near(audio.layer("bass"), 0.5, 1e-9)
  t.equal(#beats, 3)
  audio.music(LONG, { layers = { lead = BEEP } })
  t.fails(function() audio.layer("bass", 1) end, "the music has no layer 'bass'")
  audio.music(nil)
  t.equal(audio.layer("lead", 1), 0)
end)

test("a listener may change the music", function(t)
  local turns = 0
  world.spawn({}):on("beat", function()
    turns = turns + 1
    audio.music(turns % 2 == 0 and BEEP or OTHER, { tempo = 120, fade = 100, layers = { a = BEEP } })
  end)
  audio.music(BEEP, { tempo = 120 })
  t.step(200)
  t.equal(turns, 200)
  t.equal(audio.layer("a", 2), 2)
end)

test("a sound waits for the next multiple of its beats, wherever the music's pace takes that", function(t)
  t.equal(audio.play(BEEP, { on_beat = 1 }):time(), 0)
  local tune = audio.music(LONG, { tempo = 100 })
  t.step(10)
  local half, bar = audio.play(LONG, { on_beat = 0.5 }), audio.play(LONG, { on_beat = 4 })
  t.step(8)
  t.equal(half:time(), 0)
  t.step(18)
  t.near(half:time(), 0.3, 1e-9)
  tune:set({ paused = true })
  t.step(200)
  tune:set({ paused = false, pitch = 2 })
  t.step(60)
  t.near(bar:time(), 0.1, 1e-8)
end)

test("the beat goes back with a snapshot", function(t)
  audio.music(LONG, { tempo = 133, layers = { bass = LONG } })
  t.step(50)
  audio.layer("bass", 1, 3)
  local cued = audio.play(LONG, { on_beat = 4 })
  local snapshot = t.snapshot()
  local function play()
    t.step(100)
    return { audio.beat(), audio.layer("bass"), cued:time() }
  end
  local first = play()
  t.restore(snapshot)
  t.equal(play(), first)
end)

test("buses are listed, made and set", function(t)
  t.equal(audio.buses(), { "music", "effects" })
  audio.bus("speech", { volume = 0.5 })
  audio.bus_volume("music", 0.25)
  t.equal(audio.buses(), { "music", "effects", "speech" })
  t.equal({ audio.volume(), audio.bus_volume("music"), audio.bus_volume("speech") }, { 1, 0.25, 0.5 })
end)

test("a bus is ducked while another is heard, or for a time", function(t)
  audio.bus("music", { duck = { by = { "effects" }, volume = 0.2, attack = 0.1, release = 1 } })
  local talk = audio.play(LONG)
  t.step(3)
  t.near(audio.duck("music"), 0.6, 1e-9)
  t.step(30)
  t.equal(audio.duck("music"), 0.2)
  talk:set({ volume = 0 })
  t.step(30)
  t.near(audio.duck("music"), 0.6, 1e-9)
  audio.duck("music", 0, 0.5)
  t.step(30)
  t.equal(audio.duck("music"), 0)
  t.step(61)
  t.equal(audio.duck("music"), 1)
end)

test("past a limit the oldest of the least priority gives way", function(t)
  local other = audio.play(OTHER)
  local copies = { audio.play(BEEP), audio.play(BEEP), audio.play(BEEP, { limit = 2 }) }
  t.equal(playing(copies), { false, true, true })
  audio.bus("speech", { voices = 2 })
  local lines = {}
  for i, priority in ipairs({ 5, 1, 1, 0 }) do lines[i] = audio.play(LONG, { bus = "speech", priority = priority }) end
  t.equal(playing(lines), { true, false, true, false })
  t.ok(other:playing())
  local tune = audio.music(LONG, { layers = { bass = LONG } })
  audio.layer("bass", 1)
  for _ = 1, 500 do audio.play(BEEP) end
  t.equal(playing({ other, lines[1], lines[3], tune }), { false, true, true, true })
  t.equal(audio.layer("bass"), 1)
end)

-- Whether anything is heard on the effects bus, which is all that a script can tell of a loop.
local function effects_are_heard(t)
  audio.bus("music", { duck = { by = { "effects" }, attack = 0, release = 0 } })
  t.step(6)
  return audio.duck("music") < 1
end

test("a sound component plays once, and again when it is told to", function(t)
  local sound = world.spawn({ sound = { file = BEEP } }).sound
  t.step(15)
  t.ok(sound.playing)
  t.step()
  t.equal(sound.playing, false)
  sound.playing = true
  t.step(10)
  sound:play()
  t.step(14)
  t.ok(sound.playing)
  sound.file = LONG
  t.step(60)
  t.ok(sound.playing)
  sound:stop()
  t.equal({ sound.playing, sound.bus, effects_are_heard(t) }, { false, "effects", false })
end)

test("a loop is heard in range, rests under another scene, and ends with its entity", function(t)
  local hum = world.spawn({ transform = { x = 1000 }, sound = { file = BEEP, loop = true } })
  t.equal({ effects_are_heard(t), hum.sound.playing }, { false, true })
  hum.transform.x = 30
  t.ok(effects_are_heard(t))
  scene.push("scenes/empty.json")
  t.equal(effects_are_heard(t), false)
  scene.pop()
  t.ok(effects_are_heard(t))
  hum:destroy()
  t.equal(effects_are_heard(t), false)
  world.spawn({ transform = { x = 1000 }, sound = { file = BEEP, loop = true, spatial = false } })
  t.ok(effects_are_heard(t))
  scene.change("scenes/empty.json")
  t.equal(effects_are_heard(t), false)
end)

test("a sound that does not loop outlasts its entity", function(t)
  local bomb = world.spawn({ sound = { file = LONG, playing = false } })
  t.equal(effects_are_heard(t), false)
  bomb.sound:play()
  bomb:destroy()
  t.ok(effects_are_heard(t))
end)

test("a crowd of loops leaves a new sound its voice, and comes back after it", function(t)
  for _ = 1, 200 do world.spawn({ sound = { file = BEEP, loop = true } }) end
  t.step()
  local shots = {}
  for i = 1, 64 do shots[i] = audio.play(BEEP, { bus = "music", priority = i > 1 and 1 or 0 }) end
  t.equal(shots[1]:playing(), false)
  shots[1] = audio.play(BEEP, { bus = "music" })
  t.equal({ effects_are_heard(t), shots[1]:playing() }, { false, true })
  t.step(15)
  t.ok(effects_are_heard(t))
end)

test("wrong sounds name the mistake", function(t)
  t.fails(function() audio.bus_volume("musik", 1) end, "there is no bus 'musik' (did you mean 'music'?)")
  t.fails(function() world.spawn({ sound = { bus = "efects" } }) end, "did you mean 'effects'?")
  t.fails(function() audio.play(BEEP, { x = 1 }) end, "needs both 'x' and 'y'")
  t.fails(function() audio.play(BEEP, { on_beat = 0 / 0 }) end, "on_beat")
  t.fails(function() audio.play(BEEP, { onbeat = 1 }) end, "did you mean 'on_beat'?")
  t.fails(function() audio.music(BEEP, { tempo = 0 }) end, "tempo")
  t.fails(function() audio.music(BEEP, { offset = 1 }) end, "need a 'tempo'")
  t.fails(function() audio.music(BEEP, { layers = { BEEP } }) end, "layers must be")
  t.fails(function() audio.music(BEEP, { tempo = 9, layers = { a = "assets/bep.wav" } }) end, "did you mean")
  t.equal(audio.tempo(), 0)
  t.fails(function() audio.latency(2) end, "argument 1 of latency")
  t.fails(function() audio.bus("a", { duck = { by = { "a" } } }) end, "cannot duck itself")
  t.fails(function() audio.bus(("a"):rep(32)) end, "from 1 to 31 bytes")
  t.equal(#audio.buses(), 2)
  t.fails(function() for i = 1, 15 do audio.bus("b" .. i) end end, "more buses than the limit of 16")
  local layers = {}
  for i = 1, 9 do layers["l" .. i] = BEEP end
  t.fails(function() audio.music(BEEP, { layers = layers }) end, "than the limit of 8")
end)
