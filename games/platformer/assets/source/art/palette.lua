-- The game's one palette. Each colour has a one-character key, which is what pixel grids and
-- painters use. Ramps run from dark to light and shift from cool to warm.

local RAMPS = {
  "k140f22 1221c38 2332c52 34a4470 467648f 58d8fb3 6b9c0d8 wfbf8ee", -- ink to white
  "n17213f N203458 b2f5596 B4f93dc s72b7ee z8fc0e6 Sa5daf5 Id4f0f7", -- blue
  "d12313c D1b4b52 t2a6e6e T47998e m79c4ae Maee0cb c56e3e0", -- teal
  "f1e5038 g2f7f3f G55ad45 l92d34f Ld3ee7e", -- green
  "e35212b E553230 u7d4a36 Ua86c42 ad19a5b Aefcb8f", -- brown
  "q5c1a3a r9f2542 Re03f45 of5772f Ofbaa33 yffd94d Yfff4ad", -- red to yellow
  "He59472 hfdd3a8 x8a3452", -- skin and dusk
  "p42204f P78308c vbb4cbb Vf794cb", -- purple
}

---@class Palette
---@field index table<string, integer> PNG index of each key; 0 is transparent
---@field rgb string packed colours in index order
local palette = { index = {}, rgb = "\0\0\0" }

for key, hex in table.concat(RAMPS, " "):gmatch("(%S)(%x+)") do
  assert(not palette.index[key], "duplicate palette key " .. key)
  palette.index[key] = #palette.rgb // 3
  palette.rgb = palette.rgb .. string.pack(">I3", tonumber(hex, 16))
end
assert(#palette.rgb // 3 - 1 <= 48, "the palette holds at most 48 colours")

return palette
