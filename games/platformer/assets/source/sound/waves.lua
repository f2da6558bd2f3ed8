-- The harmonic spectra that instruments and sound effects are made from.

---@param duty number The share of the cycle spent high.
---@return Spectrum
local function pulse(duty)
  return function(harmonic)
    return math.sin(math.pi * harmonic * duty) / harmonic
  end
end

---@param amplitudes number[] From the fundamental upwards.
---@return Spectrum
local function partials(amplitudes)
  return function(harmonic)
    return amplitudes[harmonic] or 0
  end
end

---@type table<string, Spectrum>
return {
  sine = partials({ 1 }),
  square = pulse(0.5),
  pulse = pulse(0.25),
  thin = pulse(0.125),
  saw = function(harmonic)
    return 1 / harmonic
  end,
  triangle = function(harmonic)
    return math.sin(math.pi * harmonic / 2) / harmonic ^ 2
  end,
  round = partials({ 1, 0.42, 0.22, 0.08, 0.04 }),
  flute = partials({ 1, 0.2, 0.24, 0.04, 0.06, 0, 0.02 }),
  organ = partials({ 1, 0.8, 0.5, 0.45, 0, 0.25, 0, 0.2 }),
  wood = partials({ 1, 0, 0, 0.7, 0, 0, 0, 0, 0, 0.2 }),
  glass = partials({ 1, 0.3, 0, 0.4, 0, 0, 0.18 }),
}
