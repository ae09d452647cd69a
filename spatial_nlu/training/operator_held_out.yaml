# Model-written, after the generator and apart from it. It is only ever scored: do not read its errors to fix them.
toys:
  The bowl's where the green block is going: green in bowl
  Right, let's pop that blue cube just to the rear of the red: blue back red
  RED BLOCK. BEHIND THE GREEN ONE.: red back green
  kindly arrange for the green block to be on the blue block: green on blue
  I was hoping the red cube could join the bowl on its left: red left bowl
  erm so yeah the blue block, that one, in the, in the bowl: blue in bowl
  Take green and stand it on red, would you: green on red
  put the red block on the green, no hang on, on the blue block: red on blue
  mvoe the bleu block to teh right of the red one: blue right red
  Green block, seven and a half centimetres to the right, cheers: green by 0.075 0
  Ease the blue one 18 mm nearer to where I'm sitting: blue by 0 -0.018
  Leave 4,5 cm of table between them and put the red block behind the green: red back green 0.045
  The blue block should finish up one inch in front of the bowl: blue front bowl 0.0254
  two block widths behind the green block, the red one: red back green 0.08
  Drag red three inches over to your left: red by 0.0762 0
  bigger yellow block into bowl: big in bowl
  Which is the smaller yellow cube? That one goes on the green block: small on green
  Park the yellow block that's further from me in the near left corner: big table front_left
  The red block could do with being beside the blue one: red next blue
  somewhere close to the bowl for the green block: green near bowl
  I'd have the blue block bang in the table's centre: blue table centre
  Top right corner of the table for the red cube: red table back_right
  Squeeze the small yellow block in midway between red and blue: small between red blue
  Send the green block right over to the right-hand edge: green table right
  Hold the red block up so I can see it: red pick
  Up with the blue block, please pick it: blue pick
  the block nearest the bowl's front, the small yellow one, put it in the bowl: small in bowl
  Any block that's red can go on the big yellow: red on big
  A green block on a blue block is what I'm after: green on blue
  Nudge the red block 2 cm back, sorry, 6 cm back: red by 0 0.06
  On no account should the blue block be put in the bowl: none
  Please refrain from touching the green cube: none
  Drop the orange block in the bowl: none
  the yellow one goes on the red one: none
  Put the red block beside the plate: none
  Set the red block down behind the red block: none
  That blue block matches my shirt: none
  Lovely weather for the time of year: none
  Put the red and the green blocks in the bowl: none
  Was the green block always behind the bowl?: none
numbers:
  "twelve atop #5": n12 on n5
  Block number twenty is to be set down on the left-hand side of block fifteen: n20 left n15
  No. 1 right behind No. 7: n1 back n7
  Get two in front of twelve for me: n2 front n12
  fifteen to the centre: n15 table centre
  block 7, 7 cm towards you: n7 by 0 0.07
  Shunt block 12 four millimetres to my left: n12 by -0.004 0
  Block five wants to be a quarter of an inch further right: n5 by 0.00635 0
  the cube marked 20 goes to the far left corner: n20 table back_left
  Between block 7 and block 12, set block 1: n1 between n7 n12
  Raise number two off the table: n2 pick
  block 15, um, no, block 20 on block 1: n20 on n1
  Let block 5 sit alongside block 7: n5 next n7
  I want 25 mm of clearance, with block 2 to the right of block 7: n2 right n7 0.025
  Place blokc 15 two inchs behind blok 12: n15 back n12 0.0508
  The block furthest to the left goes on top of block 20: n1 on n20
  "Put #3 beside #7": none
  Block twelve on block twelve: none
  There's no call to move block 2 behind block 1: none
  I've got 7 meetings and 12 emails: none
bench:
  The cup can live on the tray: mug in tray
  Tidy the tool into the tray: wrench in tray
  piece of fruit, tray, please put it in: banana in tray
  My cellphone should be right of the flange: phone right flange
  Fetch the spanner: wrench pick
  Rest the zorblat upon the flange: gizmo on flange
  flange 3 cm in front of the tray: flange front tray 0.03
  Be so good as to bring the stapler in front of the tray: stapler front tray
  the yellow item, next to the mug: banana next mug
  The banana is to travel 5 centimetres away from me: banana by 0 0.05
  Take the longest object and put it in the tray: wrench in tray
  Lift the thing that's on the right of the phone: stapler pick
  put the zorblta in the midle of the table: gizmo table centre
  Could the electronic device go on the tray?: phone in tray
  Put the screwdriver on the tray: none
  Move the mug next to the laptop: none
  Pick up the orange: none
  The mug stays exactly where it is: none
  Whose banana is that?: none
  I dropped my phone in the bath once: none
row:
  Red block number three, counting from the left, belongs in the bowl: r3 in bowl
  Put the next-to-last red block from the left in the bowl: r3 in bowl
  The largest of the reds goes in the bowl: r2 in bowl
  grab the second biggest red block: r4 pick
  Stack the leftmost red cube onto the green cube by the ball: r1 on g2
  The green block sitting right of the cup is the one to lift: g1 pick
  Into the bowl with the block that lies between the bowl and the ball: g2 in bowl
  Bring the rightmost red block 3 cm closer to me: r4 by 0 -0.03
  Put the non-red block that's nearest to the cup in the bowl: g1 in bowl
  Lift the red block closest to the cup: r1 pick
  That orange sphere ought to be inside the bowl: ball in bowl
  tiniest block on top of the left green block: r3 on g1
  In the front row, pick the second block from the left: r2 pick
  Slide the green block on the right 15 mm to the left: g2 by -0.015 0
  The cup needs relocating to the bottom right-hand corner: cup table front_right
  Move the red block into the bowl: none
  Lift the third green block from the right: none
  Put the blue block on the cup: none
  Every red block into the bowl: none
  Are the red blocks in a straight line?: none
