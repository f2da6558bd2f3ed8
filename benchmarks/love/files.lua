-- The engine's side of the benchmarks, whose pictures and scripts LÖVE shares.
local files = {}

---@param path string From the benchmarks' folder.
---@return function
function files.script(path)
  return assert(loadfile(love.filesystem.getSource() .. "/../" .. path))
end

---@param path string From the benchmarks' folder.
---@return love.Image
function files.image(path)
  local file = assert(io.open(love.filesystem.getSource() .. "/../" .. path, "rb"))
  local data = love.filesystem.newFileData(file:read("*a"), path)
  file:close()
  return love.graphics.newImage(data)
end

return files
