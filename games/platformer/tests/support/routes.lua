-- The way through each level, for the pilot.
local routes = {}

function routes.meadow(p)
  -- First steps.
  p:go(11); p:go(14); p:go(19); p:go(27)
  -- Blocks and the first beetle.
  p:go(34); p:leap(34); p:go(36); p:leap(36); p:go(38); p:leap(38); p:leap(38); p:go(45); p:go(53)
  -- Hills.
  p:go(83)
  -- Streams.
  p:go(86); p:leap(91); p:leap(98); p:go(102); p:leap(108)
  -- The brick wall.
  p:go(116); p:shoot(120, 3); p:go(123); p:shoot(127, 2); p:go(134)
  -- Planks over the spikes.
  p:go(137); p:leap(139); p:leap(142); p:leap(146); p:leap(154); p:leap(161); p:go(164)
  -- The spring and the high ground.
  p:go(168); p:bounce(170, 174, 6); p:go(179); p:go(196)
  -- Down again, by islands.
  p:go(198); p:leap(204); p:leap(209); p:leap(215); p:leap(221); p:go(226)
  -- The last stretch.
  p:go(235); p:go(236.5); p:leap(241); p:leap(247); p:go(255)
end

function routes.cave(p)
  -- Ladders.
  p:climb(10, "up"); p:go(14); p:leap(19); p:go(20); p:climb(22, "down"); p:go(25)
  -- Bats.
  p:go(30); p:go(35); p:go(42); p:go(53)
  -- A crate for a step.
  p:go(60); p:push(66.95); p:leap(68); p:leap(71); p:go(79)
  -- The first gate.
  p:go(88); p:shoot(93, 1, true); p:rest(50); p:go(105)
  -- Arrows as steps.
  p:scale(114, 116); p:go(120); p:go(129)
  -- Over the acid.
  p:go(131); p:leap(137); p:leap(141); p:leap(145); p:leap(149); p:leap(153); p:climb(157, "down"); p:go(159)
  -- The buried target.
  p:go(166); p:go(176); p:shoot(180, 3); p:rest(30); p:leap(179); p:leap(183); p:go(189)
  -- The way out.
  p:go(190); p:leap(195); p:scale(200, 202); p:go(212)
end

function routes.canopy(p)
  -- The first ferry.
  p:go(8); p:await(10, 19); p:leap(10); p:await(18, 19); p:leap(22)
  -- A knight.
  p:go(30); p:go(43); p:go(47)
  -- The lift.
  p:go(50); p:await(52, 19); p:leap(52); p:await(52, 9); p:leap(56); p:go(61); p:leap(67); p:go(75)
  -- Springs in the treetops.
  p:go(75); p:bounce(79, 85, 8)
  -- Changing ferries.
  p:go(109); p:await(111, 14); p:leap(111); p:await(120, 14); p:leap(125); p:await(134, 14); p:leap(137)
  -- Bats under the boughs.
  p:go(142); p:leap(147); p:go(151); p:leap(156); p:go(161); p:leap(167)
  -- The great trunk.
  p:scale(177, 179); p:go(185); p:leap(189); p:go(198); p:go(199)
  -- The long way down.
  p:await(201, 9); p:leap(201); p:await(212, 15); p:leap(217); p:await(224, 16); p:leap(227); p:go(229)
end

function routes.causeway(p)
  -- The first dip.
  p:go(10); p:await_ebb(36); p:go(27)
  -- The flats and the jetty.
  p:go(34); p:await_ebb(30); p:go(39); p:leap(44); p:climb(49, "up"); p:go(51); p:leap(51)
  p:await_ebb(36); p:go(55); p:leap(61); p:go(70)
  -- Rafts: up to the stack, and down under the arch.
  p:go(81); p:await(85, 13); p:leap(85); p:leap(91); p:await(91, 12); p:leap(96)
  p:go(99); p:go(102.5); p:await(103, 16); p:leap(108); p:go(109); p:await(108, 12); p:leap(112); p:go(118)
  -- The sea cave.
  p:go(130); p:await_ebb(24); p:go(139); p:shoot(144, 1); p:climb(150, "up")
  p:await_ebb(30); p:climb(150, "down"); p:go(154); p:leap(159); p:go(173)
  -- The target under the bridge.
  p:go(186); p:await_ebb(30); p:go(195); p:shoot(202, 1); p:climb(195, "up"); p:go(217)
  -- The sea wall.
  p:await_ebb(30); p:scale(233, 235); p:go(253)
end

function routes.keep(p)
  -- The gatehouse.
  p:go(10); p:go(14); p:shoot(19, 1, true); p:rest(40); p:go(27)
  -- Lava.
  p:go(29); p:leap(34.5); p:await(37, 18); p:leap(37); p:await(45, 18); p:leap(47.5); p:leap(52.5); p:leap(58)
  -- The tower.
  p:go(62); p:leap(67.7); p:leap(72); p:climb(74, "up"); p:climb(65, "up"); p:go(74); p:go(83); p:go(85)
  -- The crate and the high target.
  p:climb(89, "down"); p:go(94); p:leap(97); p:shoot(101, 1, true); p:rest(50); p:go(115)
  -- The gauntlet.
  p:go(118); p:leap(122.5); p:leap(127); p:go(134); p:leap(139.5); p:leap(144); p:go(149)
  -- The last door.
  p:go(153); p:leap(153); p:leap(153); p:go(161)
  -- The Warden.
  p:go(165); p:duel(163, 180)
end

return routes
