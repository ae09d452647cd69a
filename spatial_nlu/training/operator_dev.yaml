# Model-written. Its errors were read while the generator was written, so it flatters the model a little.
toys:
  red one, bowl, left side of it: red left bowl
  Could I trouble you to set the green cube down behind the blue one?: green back blue
  IN THE BOWL WITH THE RED BLOCK: red in bowl
  green on blue: green on blue
  "The blue block is in my way, get it over to the far left corner": blue table back_left
  so, uh, the green, the green one, that wants to sit on top of red: green on red
  put the blue - sorry, the red - block into the bowl: red in bowl
  plase put teh gren block infront of the bowl: green front bowl
  Give the red block a 3 cm push to the right: red by 0.03 0
  2,5 cm closer to me with the blue block: blue by 0 -0.025
  I'd like a four centimetre gap between the bowl and the red block, red block on the left: red left bowl 0.04
  Have the green cube end up two inches behind the red cube: green back red 0.0508
  red block 35mm right of blue block: red right blue 0.035
  shift green one block width to your left: green by 0.04 0
  the bigger of the yellow blocks should be dropped in the bowl: big in bowl
  Set the tiny yellow cube atop the large one: small on big
  Whichever yellow block is nearer to me, put it on the red: small on red
  Find a spot for the blue block next to the green: blue next green
  keep the red block close to the bowl: red near bowl
  I think the green block would look good right in the centre of the table: green table centre
  Centre the red block on the table: red table centre
  Slot the green block in between the red and the blue: green between red blue
  red block up against the left edge please: red table left
  Just lift the blue one for now: blue pick
  Can you get a grip on the smallest block: small pick
  The yellow block that isn't the big one goes in the dish: small in bowl
  take what's directly behind the red block and pop it in the bowl: blue in bowl
  move the green block left, no, right, 4 cm: green by 0.04 0
  "blue -> bowl": blue in bowl
  Onto the big yellow one goes the green one: green on big
  Whatever happens, the red block mustn't end up in the bowl: none
  I'm not asking you to move the green block: none
  Put the yellow block in the bowl: none
  Put the purple cube on the red cube: none
  put the red block on the tray: none
  Stack the green block on top of itself: none
  put the blue block to the left of the blue block: none
  My daughter loves the red block: none
  Is it lunchtime yet?: none
  Put red on blue and green in the bowl: none
numbers:
  "#7 on #12": n7 on n12
  Number fifteen, over to the right of twenty: n15 right n20
  seven behind five please: n7 back n5
  I need block twelve sitting just in front of block one: n12 front n1
  Put 2 in the middle: n2 table centre
  move block 5 5 cm to the right: n5 by 0.05 0
  block 20 12 mm towards me: n20 by 0 -0.012
  Block one needs shifting an inch and a half to the left: n1 by -0.0381 0
  The block with a 15 on it can go in the near left corner: n15 table front_left
  wedge 20 halfway between 7 and 12: n20 between n7 n12
  pick up no 5: n5 pick
  put block twelve, uh, I mean block two, on top of block seven: n2 on n7
  Bring block 1 alongside block 12: n1 next n12
  Three centimeters to the right of block 7 is where block 20 lives now: n20 right n7 0.03
  0.05 m left of 12, block 1: n1 left n12 0.05
  blcok 5 ontop of blok 2: n5 on n2
  The rightmost block should be moved to the left of number 15: n12 left n15
  Put block 9 on block 7: none
  put 7 next to 7: none
  Block 5 doesn't need to go anywhere: none
bench:
  Put the cup on the tray: mug in tray
  hand the tool over to the tray: wrench in tray
  The fruit belongs in the tray: banana in tray
  Would you pick the spanner up: wrench pick
  get the mobile into the tray: phone in tray
  flange to the right of the mug: flange right mug
  The zorblat, on top of the flange, thanks: gizmo on flange
  Set the stapler down 6 cm in front of the tray: stapler front tray 0.06
  the red thing goes beside the mug: stapler next mug
  Clear the banana off to the back left corner: banana table back_left
  Scoot the stapeler half an inch away from me: stapler by 0 0.0127
  Rest the phone somewhere near the flange: phone near flange
  The tallest object needs picking up: mug pick
  Put the hammer in the tray: none
  put the apple next to the mug: none
  Move the sprocket behind the phone: none
  Where did I leave my phone?: none
  No moving the mug, please: none
  That wrench cost a fortune: none
row:
  Counting from the left, the third red block goes in the bowl: r3 in bowl
  second red from the right, into the bowl: r3 in bowl
  Of the red blocks, take the biggest and put it in the bowl: r2 in bowl
  Lift the second smallest red cube: r1 pick
  The green block beside the ball should go on the leftmost red block: g2 on r1
  grab the green one that's next to the cup: g1 pick
  Pick the block between the cup and the bowl: g1 pick
  The last red block on the right needs to come 2 cm towards me: r4 by 0 -0.02
  Take the block that isn't red and is on the left, and drop it in the bowl: g1 in bowl
  Put the red block furthest from the cup behind the ball: r4 back ball
  the round orange thing, in the bowl: ball in bowl
  Move the smallest block so that it sits on the green block nearest the cup: r3 on g1
  pick up the fourth block from the left in the front row: r4 pick
  far right green block 1 cm further back: g2 by 0 0.01
  The mug can go in the front right corner: cup table front_right
  Put the green block in the bowl: none
  pick up the fifth red block from the left: none
  put the red block that's in the bowl next to the cup: none
  Put all the red ones in the bowl: none
  How many red blocks do you count?: none
