local high_score = { SLOT = "high_score" }

---@return integer score 0 unless the save holds a usable one.
function high_score.read()
  local saved = save.read(high_score.SLOT)
  return saved and math.type(saved.score) == "integer" and math.max(0, saved.score) or 0
end

---Saves the score if it is the best so far.
---@param score integer
---@return boolean best
function high_score.offer(score)
  if score <= high_score.read() then return false end
  local saved, why = save.write(high_score.SLOT, { score = score })
  if not saved then print("The high score was not saved: " .. why) end
  return true
end

return high_score
