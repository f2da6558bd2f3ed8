-- Follows the hero, and keeps to the room that the hero is in. A room may be larger than the view.
---@class Camera: Entity
local Camera = {}

function Camera:start()
  self.hero = world.find("hero") --[[@as Hero]]
  self.rooms = world.find("map").tilemap:list_layers() -- Those of a world are its levels.
  self:late_update()
end

-- This comes after physics, so it sees where the hero has got to.
function Camera:late_update()
  local x, y = self.hero.transform.x, self.hero.transform.y
  local view_width, view_height = view.size()
  for _, room in ipairs(self.rooms) do
    local left, top, width, height = table.unpack(room.tilemap.bounds)
    if x >= left and x < left + width and y >= top and y < top + height then
      -- The camera's own `bounds` would cut from room to room. This way its smoothing slides there.
      self.transform.x = math.max(left + view_width / 2, math.min(x, left + width - view_width / 2))
      self.transform.y = math.max(top + view_height / 2, math.min(y, top + height - view_height / 2))
      self.room = room
    end
  end
end

return Camera
