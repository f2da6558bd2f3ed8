-- Regenerates assets/images and assets/sheets, byte for byte, from any working directory.
--
--   lua5.4 build.lua              everything
--   lua5.4 build.lua hero tiles   only these painters

local here = arg[0]:match("^(.*)[/\\]") or "."
package.path = here .. "/?.lua;" .. package.path

local PAINTERS = {
  "hero", "enemies", "boss", "items", "props", "effects", "titles", "tiles", "backgrounds",
}

local out = require("output").new(here .. "/../..")
for _, name in ipairs(#arg > 0 and arg or PAINTERS) do
  require(name)(out)
end
