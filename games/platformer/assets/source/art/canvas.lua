-- A bitmap of palette keys with the drawing operations the painters share. Coordinates start at
-- 0. Drawing methods return the canvas; transforms return a new one.

local floor = math.floor

---A palette key, "." to erase, or a function that picks one per pixel (nil leaves the pixel).
---@alias Ink string|fun(x: integer, y: integer): string?

---@class Canvas
---@field w integer
---@field h integer
---@field wraps boolean? whether x wraps around, for seamless layers
---@field pixels table<integer, string>
local Canvas = {}
Canvas.__index = Canvas

---@param w integer
---@param h integer
---@param wraps boolean?
---@return Canvas
function Canvas.new(w, h, wraps)
  return setmetatable({ w = w, h = h, wraps = wraps, pixels = {} }, Canvas)
end

---Parses rows of palette keys separated by white space. "." is clear; rows may be ragged.
---@param text string
---@return Canvas
function Canvas.grid(text)
  local rows, width = {}, 0
  for row in text:gmatch("%S+") do
    rows[#rows + 1], width = row, math.max(width, #row)
  end
  return Canvas.new(width, #rows):fill(function(x, y)
    return rows[y + 1]:match("^.", x + 1)
  end)
end

---The key at a position in a ramp, counted from 1 and clamped to its ends.
---@param ramp string
---@param position number
---@return string
function Canvas.pick(ramp, position)
  local i = math.max(1, math.min(#ramp, floor(position)))
  return ramp:sub(i, i)
end

---@param x number
---@param y number
---@return string?
function Canvas:get(x, y)
  x, y = floor(x), floor(y)
  if self.wraps then x = x % self.w end
  if x < 0 or x >= self.w then return nil end
  return self.pixels[y * self.w + x]
end

---@param x number
---@param y number
---@param ink Ink?
---@return Canvas
function Canvas:set(x, y, ink)
  x, y = floor(x), floor(y)
  local column = self.wraps and x % self.w or x
  if column < 0 or column >= self.w or y < 0 or y >= self.h then return self end
  if type(ink) == "function" then ink = ink(x, y) end
  if ink then self.pixels[y * self.w + column] = ink ~= "." and ink or nil end
  return self
end

---@param x number
---@param y number
---@param w number
---@param h number
---@param ink Ink
---@return Canvas
function Canvas:rect(x, y, w, h, ink)
  for row = 0, h - 1 do
    for column = 0, w - 1 do
      self:set(x + column, y + row, ink)
    end
  end
  return self
end

---@param ink Ink
---@return Canvas
function Canvas:fill(ink)
  return self:rect(0, 0, self.w, self.h, ink)
end

---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param ink Ink
---@param width integer?
---@return Canvas
function Canvas:line(x0, y0, x1, y1, ink, width)
  width = width or 1
  local steps = math.ceil(math.max(math.abs(x1 - x0), math.abs(y1 - y0), 1))
  local shift = 0.5 - width // 2
  for i = 0, steps do
    local x, y = x0 + (x1 - x0) * i / steps, y0 + (y1 - y0) * i / steps
    self:rect(x + shift, y + shift, width, width, ink)
  end
  return self
end

---@param cx number
---@param cy number
---@param rx number
---@param ry number
---@param ink Ink
---@return Canvas
function Canvas:ellipse(cx, cy, rx, ry, ink)
  for y = floor(cy - ry), floor(cy + ry) do
    for x = floor(cx - rx), floor(cx + rx) do
      local u, v = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
      if u * u + v * v <= 1 then self:set(x, y, ink) end
    end
  end
  return self
end

---An ellipse shaded as a sphere lit from the upper left.
---@param cx number
---@param cy number
---@param rx number
---@param ry number
---@param ramp string keys from dark to light
---@return Canvas
function Canvas:ball(cx, cy, rx, ry, ramp)
  return self:ellipse(cx, cy, rx, ry, function(x, y)
    local u, v = (x + 0.5 - cx) / rx + 0.3, (y + 0.5 - cy) / ry + 0.45
    return Canvas.pick(ramp, 1 + #ramp * (1 - math.sqrt(u * u + v * v) / 1.5))
  end)
end

---@param points number[] x and y of each corner in turn
---@param ink Ink
---@return Canvas
function Canvas:polygon(points, ink)
  for y = 0, self.h - 1 do
    local crossings = {}
    for i = 1, #points, 2 do
      local j = (i + 1) % #points + 1
      local x0, y0, x1, y1 = points[i], points[i + 1], points[j], points[j + 1]
      if (y0 <= y + 0.5) ~= (y1 <= y + 0.5) then
        crossings[#crossings + 1] = floor(x0 + (x1 - x0) * (y + 0.5 - y0) / (y1 - y0) + 0.5)
      end
    end
    table.sort(crossings)
    for i = 1, #crossings, 2 do
      self:rect(crossings[i], y, crossings[i + 1] - crossings[i], 1, ink)
    end
  end
  return self
end

---@param source Canvas|string a canvas or the text of a grid
---@param x number?
---@param y number?
---@return Canvas
function Canvas:draw(source, x, y)
  if type(source) == "string" then source = Canvas.grid(source) end
  for row = 0, source.h - 1 do
    for column = 0, source.w - 1 do
      self:set((x or 0) + column, (y or 0) + row, source:get(column, row))
    end
  end
  return self
end

---Draws a part with an outline of its own, which separates it from what lies behind.
---@param source Canvas|string
---@param x number?
---@param y number?
---@param key string?
---@return Canvas
function Canvas:stamp(source, x, y, key)
  if type(source) == "string" then source = Canvas.grid(source) end
  local padded = Canvas.new(source.w + 2, source.h + 2):draw(source, 1, 1)
  return self:draw(padded:outlined(key), (x or 0) - 1, (y or 0) - 1)
end

---@param key string? ink by default
---@return Canvas
function Canvas:outlined(key)
  return Canvas.new(self.w, self.h, self.wraps):fill(function(x, y)
    local near = self:get(x - 1, y) or self:get(x + 1, y) or self:get(x, y - 1)
      or self:get(x, y + 1)
    return self:get(x, y) or near and (key or "k")
  end)
end

---@param shader fun(x: integer, y: integer, key: string): string? called for opaque pixels
---@return Canvas
function Canvas:shaded(shader)
  return Canvas.new(self.w, self.h, self.wraps):fill(function(x, y)
    local key = self:get(x, y)
    return key and (shader(x, y, key) or key)
  end)
end

---Replaces each key of `from` with the key at the same place in `to`.
---@param from string
---@param to string
---@return Canvas
function Canvas:recoloured(from, to)
  return self:shaded(function(_, _, key)
    local i = from:find(key, 1, true)
    return i and to:sub(i, i)
  end)
end

---A white silhouette that keeps its ink lines, for the frame of a hit.
---@return Canvas
function Canvas:flashed()
  return self:shaded(function(_, _, key) return key == "k" and key or "w" end)
end

---@return Canvas
function Canvas:flipped_x()
  return Canvas.new(self.w, self.h):fill(function(x, y) return self:get(self.w - 1 - x, y) end)
end

---@return Canvas
function Canvas:flipped_y()
  return Canvas.new(self.w, self.h):fill(function(x, y) return self:get(x, self.h - 1 - y) end)
end

---Completes a symmetric shape from its left half.
---@return Canvas
function Canvas:mirrored()
  return Canvas.new(self.w * 2, self.h):draw(self):draw(self:flipped_x(), self.w)
end

---A quarter turn anticlockwise.
---@return Canvas
function Canvas:turned()
  return Canvas.new(self.h, self.w):fill(function(x, y) return self:get(self.w - 1 - y, x) end)
end

---@param w integer
---@param h integer
---@return Canvas
function Canvas:resized(w, h)
  return Canvas.new(w, h):fill(function(x, y)
    return self:get((x + 0.5) * self.w / w, (y + 0.5) * self.h / h)
  end)
end

---A copy moved within the same bounds.
---@param dx integer
---@param dy integer
---@return Canvas
function Canvas:shifted(dx, dy)
  return Canvas.new(self.w, self.h):draw(self, dx, dy)
end

return Canvas
