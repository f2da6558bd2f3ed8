-- What is kept between runs.
local profile = {}

---@return { best: integer, quality: string }
function profile.read()
  local saved = save.read("profile") or {}
  return { best = math.tointeger(saved.best) or 0, quality = saved.quality or "auto" }
end

---@param key "best"|"quality"
---@param value integer|string
function profile.set(key, value)
  local all = profile.read()
  all[key] = value
  local saved, why = save.write("profile", all)
  if not saved then print("The profile was not saved: " .. why) end
end

return profile
