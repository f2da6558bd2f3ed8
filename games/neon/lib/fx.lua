local fx = {}

---@param at Entity
---@return table transform
local function place(at)
  return { x = at.transform.x, y = at.transform.y }
end

---@param at Entity
---@param color string
---@param count integer
function fx.sparks(at, color, count)
  world.spawn("prefabs/sparks.json", {
    transform = place(at), particles = { burst = count, colors = { "#ffffff", color, color, color } },
  })
end

---A flash of light in a ring that grows, or with `inward` one that closes.
---@param at Entity
---@param color string
---@param inward? boolean
function fx.halo(at, color, inward)
  local from, to = inward and 0.9 or 0.1, inward and 0.2 or 1
  local halo = world.spawn("prefabs/halo.json", {
    transform = place(at), sprite = { color = color }, light = { color = color, intensity = inward and 2 or 6 },
  })
  halo.transform.scale_x, halo.transform.scale_y = from, from
  halo:tween(halo.transform, { scale_x = to, scale_y = to }, 0.5, { ease = "out_cubic" })
  halo:tween(halo.sprite, { alpha = 0 }, 0.5, { ease = "out_quad", on_complete = function() halo:destroy() end })
end

---@param at Entity
---@param words string
---@param color string
function fx.say(at, words, color)
  local label = world.spawn({
    transform = place(at), emissive = { intensity = 0 },
    text = { text = words, align = "center", origin_y = 1.6, scale = 2, color = color, z = 9 },
  })
  label:tween(label.transform, { y = at.transform.y - 26 }, 0.7, { ease = "out_cubic" })
  label:tween(label.text, { alpha = 0 }, 0.7, { ease = "in_cubic", on_complete = function() label:destroy() end })
end

---@param name string
---@param at Entity
function fx.sound(name, at)
  audio.play("assets/audio/" .. name .. ".ogg", { x = at.transform.x, y = at.transform.y, range = 1600, limit = 4 })
end

return fx
