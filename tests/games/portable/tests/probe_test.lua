test("every probe has a result", function(t)
  t.load("scene.json")
  t.step(2)
  t.equal(#game.state.results, 28)
  t.equal(game.state.results[1], "true 1e+15 1e+100 -0.0 9.2233720368548e+18 4.9406564584125e-324 0.3 inf "
    .. "-9223372036854775808 1e+15 1.4142135623731")
end)

test("hexadecimal floats are written as C has them", function(t)
  t.equal(("%a %A %a %a %d"):format(0.1, -255.5, 0, 5e-324, 7),
    "0x1.999999999999ap-4 -0X1.FFP+7 0x0p+0 0x0.0000000000001p-1022 7")
  t.equal(("%.3a %.0a %.1a %.1a %.15a"):format(0.1, 1.5, 1.03125, 1.09375, 1),
    "0x1.99ap-4 0x2p+0 0x1.0p+0 0x1.2p+0 0x1.000000000000000p+0")
  t.equal(("[%9a][%-9a][%+09a][%#a][%a]"):format(1, 1, 1, 1, 1 / 0), "[   0x1p+0][0x1p+0   ][+0x001p+0][0x1.p+0][inf]")
  t.equal(("%q %q %q"):format(1e-310, 3, 0.5), "0x0.012688b70e62bp-1022 3 0x1p-1")
  t.fails(function() return ("%a"):format("x") end, "number expected")
  for _ = 1, 200 do
    local number = (math.random() - 0.5) * 2.0 ^ math.random(-1070, 1020)
    t.equal(tonumber(("%a"):format(number)), number)
  end
end)

test("native sizes are eight bytes", function(t)
  t.equal(string.packsize("lLT"), 24)
  t.equal(string.pack("s s1", "a", "b"), "\1\0\0\0\0\0\0\0a\1b")
  t.equal(string.unpack("l", ("\255"):rep(8)), -1)
end)
