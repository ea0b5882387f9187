<Level sort="y" ambient="#9098b8" background="#2c2a3c">
  <Key char="P" spawn="Hero" name="player"/>
  <Key char="K" spawn="Keeper" name="keeper"/>
  <Key char="G" spawn="Gate" name="gate"/>
  <Key char="o" spawn="Coin"/>
  <Key char="s" spawn="Slime"/>
  <!-- . empty   # solid -->
  <Tiles size="32">
    ##############################
    #........#...................#
    #........#..........s....s...#
    #........#....##.........s.o.#
    #...K....#....##....s........#
    #...P....G.................o.#
    #........#....##.......s.....#
    #........#....##...s.......o.#
    #.o.o.o..#...........s...s...#
    #........#...................#
    #........#...................#
    ##############################
  </Tiles>
</Level>
