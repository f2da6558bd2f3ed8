-- Indexed-colour PNG writer: LZ77 matches coded with deflate's fixed Huffman tables.

local palette = require("palette")

local png = {}

local WINDOW, MIN_MATCH, MAX_MATCH, MAX_CANDIDATES = 32768, 3, 258, 256

local CRC_TABLE = {}
for byte = 0, 255 do
  local crc = byte
  for _ = 1, 8 do
    crc = (crc >> 1) ~ (0xEDB88320 * (crc & 1))
  end
  CRC_TABLE[byte] = crc
end

---@param kind string
---@param data string
---@return string
local function chunk(kind, data)
  local body, crc = kind .. data, 0xFFFFFFFF
  for i = 1, #body do
    crc = CRC_TABLE[(crc ~ body:byte(i)) & 255] ~ (crc >> 8)
  end
  return string.pack(">I4", #data) .. body .. string.pack(">I4", crc ~ 0xFFFFFFFF)
end

---@param bytes integer[]
---@return integer
local function adler32(bytes)
  local a, b = 1, 0
  for _, byte in ipairs(bytes) do
    a = (a + byte) % 65521
    b = (b + a) % 65521
  end
  return b << 16 | a
end

---Splits a length or distance, less its minimum, into a deflate code and extra bits.
---@param value integer
---@param group integer codes per count of extra bits: 4 for lengths, 2 for distances
---@return integer code, integer extra, integer extra_bits
local function bucket(value, group)
  local bits = 0
  while value >> bits >= 2 * group do
    bits = bits + 1
  end
  return bits * group + (value >> bits), value & ((1 << bits) - 1), bits
end

---@param bytes integer[]
---@param at integer
---@param previous table<integer, integer> the last earlier position with the same three bytes
---@return integer length, integer distance
local function longest_match(bytes, at, previous)
  local best, distance, from = 0, 0, previous[at]
  local limit = math.min(MAX_MATCH, #bytes - at + 1)
  for _ = 1, MAX_CANDIDATES do
    if not from or at - from > WINDOW or best == limit then break end
    local length = 0
    while length < limit and bytes[from + length] == bytes[at + length] do
      length = length + 1
    end
    if length > best then best, distance = length, at - from end
    from = previous[from]
  end
  return best, distance
end

---@param bytes integer[]
---@return string
local function deflate(bytes)
  local out, pending, count = {}, 0, 0

  ---@param value integer
  ---@param bits integer
  local function put(value, bits)
    pending, count = pending | value << count, count + bits
    while count >= 8 do
      out[#out + 1] = string.char(pending & 255)
      pending, count = pending >> 8, count - 8
    end
  end

  ---Huffman codes go out most significant bit first, unlike everything else.
  ---@param code integer
  ---@param bits integer
  local function put_code(code, bits)
    for bit = bits - 1, 0, -1 do
      put(code >> bit & 1, 1)
    end
  end

  ---@param symbol integer
  local function put_symbol(symbol)
    if symbol < 144 then
      put_code(0x30 + symbol, 8)
    elseif symbol < 256 then
      put_code(0x190 + symbol - 144, 9)
    elseif symbol < 280 then
      put_code(symbol - 256, 7)
    else
      put_code(0xC0 + symbol - 280, 8)
    end
  end

  local previous, latest = {}, {}
  for i = 1, #bytes - 2 do
    local key = bytes[i] << 16 | bytes[i + 1] << 8 | bytes[i + 2]
    previous[i], latest[key] = latest[key], i
  end

  put(3, 3) -- Final block, fixed tables.
  local at = 1
  while at <= #bytes do
    local length, distance = longest_match(bytes, at, previous)
    if length < MIN_MATCH then
      put_symbol(bytes[at])
      at = at + 1
    else
      local code, extra, bits = bucket(length - MIN_MATCH, 4)
      if length == MAX_MATCH then code, extra, bits = 28, 0, 0 end
      put_symbol(257 + code)
      put(extra, bits)
      code, extra, bits = bucket(distance - 1, 2)
      put_code(code, 5)
      put(extra, bits)
      at = at + length
    end
  end
  put_symbol(256)
  put(0, -count % 8)
  return table.concat(out)
end

---@param image Canvas
---@return string
function png.encode(image)
  local bytes = {}
  for y = 0, image.h - 1 do
    bytes[#bytes + 1] = 0 -- No row filter.
    for x = 0, image.w - 1 do
      local key = image:get(x, y)
      bytes[#bytes + 1] = not key and 0 or palette.index[key] or error("unknown colour " .. key)
    end
  end
  return "\137PNG\r\n\26\n"
    .. chunk("IHDR", string.pack(">I4I4BBBBB", image.w, image.h, 8, 3, 0, 0, 0))
    .. chunk("PLTE", palette.rgb)
    .. chunk("tRNS", "\0")
    .. chunk("IDAT", "\x78\x01" .. deflate(bytes) .. string.pack(">I4", adler32(bytes)))
    .. chunk("IEND", "")
end

return png
