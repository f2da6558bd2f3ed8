local fx = require("lib.fx")

---@class Gate: Entity
local Gate = { raised = false }

local TRAVEL = 44

function Gate:start()
  self.closed_y = self.transform.y
  if self.raised then self.transform.y = self.closed_y - TRAVEL end
end

---@param y number
---@param seconds number
---@param ease string
function Gate:slide(y, seconds, ease)
  if self.sliding then self.sliding:cancel() end
  self.sliding = self:tween(self.transform, { y = y }, seconds, { ease = ease })
  fx.sound("gate")
  fx.shake(1)
end

function Gate:open()
  self:slide(self.closed_y - TRAVEL, 0.9, "in_out_quad")
end

function Gate:close()
  self:slide(self.closed_y, 0.35, "out_bounce")
end

return Gate
