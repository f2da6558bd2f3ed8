-- Every colour that the scripts use, and the shades that shapes are painted in.
local palette = {
  night = "#161a2e",
  slate = "#56628f",
  mist = "#9aa5ce",
  paper = "#eef1ff",
  coral = "#ff7a7a",
  amber = "#ffc66b",
  mint = "#6ee7b7",
  sky = "#6cc4ff",
  violet = "#b99cff",
}

palette.rainbow = { "coral", "amber", "mint", "sky", "violet" }

-- Mixes with the background, where alpha would let overlapping shapes show through each other.
---@param name string
---@param strength number from 0, the background, to 1
---@return string
function palette.shade(name, strength)
  local mixed = "#"
  for i = 2, 6, 2 do
    local from, to = tonumber(palette.night:sub(i, i + 1), 16), tonumber(palette[name]:sub(i, i + 1), 16)
    mixed = mixed .. ("%02x"):format(math.floor(from + (to - from) * strength))
  end
  return mixed
end

return palette
