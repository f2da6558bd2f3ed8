-- Whether an error has one of these names. Quoting a text names it too.
return function(message, names, value)
  for _, name in ipairs(names) do
    if message:find("%f[%w]" .. name .. "%f[%W]") then
      return true
    end
  end
  return type(value) == "string" and message:find("['\"]" .. (value:sub(1, 4):gsub("%p", "%%%0")))
end
