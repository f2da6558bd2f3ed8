-- The four-field script on plain tables, under LuaJIT.
local files = require("files")

local work = {}

function work.create()
  work.update, work.sum_x = files.script("plain_tables.lua")(files.script("game/scripts/drifter.lua")(), 20000)
end

return work
