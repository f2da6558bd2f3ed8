-- Sounds, puffs of dust and shakes: what makes the game felt, and changes nothing in it.
local fx = {}

---@return boolean
function fx.in_demo()
  return world.find("demo") ~= nil
end

---Plays one of assets/sounds, at a slightly different pitch each time so that it does not tire.
---@param name string
---@param volume? number
function fx.play(name, volume)
  local pitch = 1 + (game.tick % 7 - 3) * 0.012
  audio.play("assets/sounds/" .. name .. ".wav", { volume = volume, pitch = pitch })
end

---The same, for what happens in a level. The demo leaves the title's music alone.
---@param name string
---@param volume? number
function fx.sound(name, volume)
  if not fx.in_demo() then fx.play(name, volume) end
end

---@param name? string One of assets/music, or nil for silence.
---@param loop? boolean
function fx.music(name, loop)
  audio.music(name and "assets/music/" .. name .. ".ogg", { volume = 0.9, fade = 0.4, loop = loop })
end

---@param clip "dust"|"spark"|"puff"|"debris"
---@param x number
---@param y number
function fx.burst(clip, x, y)
  world.spawn("prefabs/effect.json", { transform = { x = x, y = y }, animation = { clip = clip } })
end

---@param strength number Pixels.
function fx.shake(strength)
  for eye in world.each("camera") do
    eye.camera:shake(strength, 0.3)
  end
end

return fx
