-- Writes indexed-colour PNG files, compressed only by their runs of one colour.
local png = {}

local function chunk(kind, body)
  local crc = 0xFFFFFFFF
  for char in (kind .. body):gmatch(".") do
    crc = crc ~ char:byte()
    for _ = 1, 8 do crc = crc >> 1 ~ 0xEDB88320 * (crc & 1) end
  end
  return string.pack(">I4", #body) .. kind .. body .. string.pack(">I4", crc ~ 0xFFFFFFFF)
end

-- One block in deflate's fixed codes. Every byte must be below 144.
local function compress(bytes)
  local out, pending, count = { "\x78\x01" }, 3, 3
  local function put(code, bits)
    for bit = bits - 1, 0, -1 do
      pending, count = pending | (code >> bit & 1) << count, count + 1
      if count == 8 then out[#out + 1], pending, count = string.char(pending), 0, 0 end
    end
  end
  local at = 1
  while at <= #bytes do
    local run = 0
    while run < 10 and bytes[at + run] == bytes[at - 1] do run = run + 1 end
    if run >= 3 then put(run - 2 << 5, 12) else put(0x30 + bytes[at], 8) end
    at = at + (run >= 3 and run or 1)
  end
  put(0, 14) -- The end of the block, and enough to fill its last byte.
  local a, b = 1, 0
  for _, byte in ipairs(bytes) do a, b = (a + byte) % 65521, (b + a + byte) % 65521 end
  return table.concat(out) .. string.pack(">I2I2", b, a)
end

-- `paint(x, y)` gives a key of `palette`, or anything else for a clear pixel.
function png.save(path, width, height, palette, paint)
  local bytes, numbers, colors = {}, {}, "\0\0\0"
  for y = 0, height - 1 do
    bytes[#bytes + 1] = 0
    for x = 0, width - 1 do
      local color = palette[paint(x, y)]
      if color and not numbers[color] then
        numbers[color], colors = #colors // 3, colors .. string.pack(">I3", color)
      end
      bytes[#bytes + 1] = numbers[color] or 0
    end
  end
  local file <close> = assert(io.open(path, "wb"))
  file:write("\137PNG\r\n\26\n", chunk("IHDR", string.pack(">I4I4BBBBB", width, height, 8, 3, 0, 0, 0)),
    chunk("PLTE", colors), chunk("tRNS", "\0"), chunk("IDAT", compress(bytes)), chunk("IEND", ""))
end

return png
