-- The way through each level, for the bot. A step names a move and the cell where it ends: the
-- column, and the row of the ground there (or, seen from above, the cell's own row).
return {
  ["levels/cove.xml"] = [[
    walk 44,11  strike 45,11  walk 46,11  jump 50,12  walk 71,14  jump 75,14
    walk 79,14  jump 83,14  walk 88.4,14  jump 93,14  walk 95,14  dash 102,7
    walk 111,7  walk 119,14  walk 120,14  board 122,14  ride 131,14  jump 134,13
    walk 138,13  jump 140.6,13  dash 141,13  jump 145.6,13  dash 146,13  jump 149,13
    walk 159,13
  ]],
  ["levels/grotto.tmx"] = [[
    walk 18,11  jump 22,11  walk 34,11  climb 34,20  walk 60,20  jump 64,19
    walk 66,19  jump 70,19  walk 72,19  jump 76,19  walk 78,19  jump 81,20
    walk 84,20  jump 86,18  walk 90,18  jump 92,15  strike 93,15  walk 90,18
    walk 101,20  board 104,20  ride 104,10  dash 105,10  jump 109,10  walk 113,10
    jump 115.6,10  dash 116,10  jump 120.6,10  dash 121,10  jump 125.6,10  jump 129,10
    walk 144,10
  ]],
  ["levels/vault.xml"] = [[
    roam 14.5,8  roam 27,4  roam 19,8  roam 20,12  roam 26,12  roam 26,10
  ]],
  ["levels/ship.xml"] = [[
    walk 9,16  jump 10,15  jump 15,14  walk 41,15  walk 44,15  jump 47,13  walk 52,13
    board 54,14  ride 65,14  jump 68,15  walk 88,15  climb 88,5  walk 90,5
    dash 92,15  walk 103,15  walk 112,15  jump 115.6,15  dash 116,15  jump 119.6,14
    dash 120,14  jump 123.6,15  dash 124,15  jump 128,15  walk 146,15
  ]],
  ["levels/flagship.xml"] = "duel 12,11",
}
