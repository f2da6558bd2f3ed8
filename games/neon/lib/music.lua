-- The track, and which of its layers can be heard.
local music = { LAYERS = { "bass", "chords", "arp", "lead" } }

---Starts the track, unless it is playing, and lets this many of its layers in.
---@param count integer
function music.play(count)
  local files = {}
  for _, name in ipairs(music.LAYERS) do files[name] = "assets/audio/" .. name .. ".ogg" end
  audio.music("assets/audio/drums.ogg", { tempo = 120, layers = files })
  for index, name in ipairs(music.LAYERS) do audio.layer(name, index <= count and 1 or 0, 0.25) end
end

---@return number beats As the player hears them, so that what is seen agrees.
function music.heard()
  return audio.beat() - audio.latency() * audio.tempo() / 60
end

---@param every? integer Beats from one kick to the next.
---@param accent? integer The beat of those that it falls on.
---@return number kick 1 on the beat, dying away.
function music.kick(every, accent)
  return math.exp(-4 * ((music.heard() - (accent or 0)) % (every or 1)))
end

return music
