# Model-written. Words that are not here are matched to labels by spelling and by embedding.
# kinds: "categories: thing/synonym/synonym, thing, ...". The first word of a thing is its usual label.
kinds:
  toy/shape/piece: block/cube/box/brick/square/tile/piece/crate/logo/symbol, ball/sphere/orb/marble/globe, cylinder/tube/rod/peg, cone, pyramid, triangle/wedge, star, ring/hoop, disc/disk/puck, hexagon, prism
  toy/game: dice/die, domino, doll/figure/figurine, teddy bear/teddy/bear/plush/stuffed animal, toy car/car/vehicle, duck/rubber duck/duckie, puzzle, robot, yoyo, card/playing card, lego, chess piece/pawn
  container/holder: tray/platter/pan, basket/hamper, bin/trash/trash can/garbage/rubbish/wastebasket, box/carton/crate/case/package, bag/sack/pouch, bucket/pail, jar/pot, drawer, vase, tub
  dish/container/dishware/crockery/tableware/kitchenware: bowl/basin, plate/saucer/platter, pot/saucepan, pan/skillet/frying pan
  drink/container/drinkware/dishware/vessel/kitchenware: cup/mug/teacup/tumbler/coffee cup, mug/cup/coffee mug/coffee cup, glass/tumbler/cup/wine glass, bottle/flask/water bottle, can/tin/soda/soda can, jug/pitcher, kettle/teapot, thermos/flask
  utensil/cutlery/silverware/kitchenware/tool: fork, spoon/teaspoon/tablespoon, knife/blade, spatula/turner, whisk, ladle/scoop, chopsticks, tongs, peeler, grater
  tool/equipment: wrench/spanner, hammer/mallet, screwdriver/driver, pliers/pincers, drill, saw, chisel, clamp/vise, scissors/shears, tape measure/measuring tape, caliper/calipers, allen key/hex key, brush/paintbrush, tweezers, flashlight/torch, cutter/utility knife, trowel/shovel/spade
  part/hardware/fastener: screw, bolt, nut, nail, washer, rivet, hook, clip/paperclip
  part/component/hardware: gear/cog/sprocket, bearing, spring, bracket, pipe/tube, valve, wheel, magnet, hinge, motor, shaft/axle, gasket/seal, battery/cell, circuit board/pcb/board, sensor, lid/cap/cover
  fruit/food/snack/produce: apple, banana, orange/tangerine/clementine, lemon, lime, pear, peach, plum, grape, strawberry/berry, cherry, mango, kiwi, pineapple, melon/watermelon, apricot, avocado, coconut
  vegetable/veggie/food/produce: carrot, potato/spud, tomato, onion, cucumber, pepper/bell pepper/capsicum, broccoli, corn/maize, eggplant/aubergine, cabbage, lettuce, garlic, mushroom, zucchini/courgette, pumpkin
  food/snack: bread/loaf/toast, cookie/biscuit, cake, donut/doughnut, sandwich, egg, cheese, candy/sweet, chocolate, cracker, chips/crisps, cereal, muffin/cupcake, pizza
  drink/beverage: milk, juice, coffee, tea, water, beer, wine
  stationery/office supply/writing tool: pen/ballpoint/biro, pencil, marker/sharpie/felt tip, crayon, highlighter, chalk
  stationery/office supply: eraser/rubber, ruler, stapler, tape/sticky tape, glue/adhesive, notebook/notepad/pad/journal, book/novel/textbook, paper/sheet, envelope/letter, folder/binder, magazine, stamp, sharpener
  device/electronics/gadget: phone/smartphone/cellphone/mobile/telephone/cell phone/mobile phone, laptop/computer, tablet/ipad, mouse, keyboard, remote/remote control/controller, camera, charger/adapter, cable/cord/wire, headphones/headset/earphones, speaker, calculator, watch/wristwatch, clock, lamp/light, usb stick/flash drive/thumb drive
  clothing/clothes/garment: sock, glove/mitten, hat/cap, shirt/tshirt, scarf, belt, shoe/sneaker/boot/footwear
  toiletry/cleaning supply: sponge, towel/cloth/rag, soap, toothbrush, toothpaste, comb, razor, napkin/tissue/serviette, shampoo
  accessory/belonging: key, wallet/purse, glasses/spectacles/eyeglasses/sunglasses, coin/money, umbrella, bracelet, necklace
  decoration/ornament: candle, plant/flower, coaster, mat/placemat, photo/picture, stone/rock/pebble
  tool/equipment/instrument: socket, ratchet, file/rasp, level/spirit level, crowbar/pry bar, axe/hatchet, soldering iron, multimeter/meter, gauge, awl, punch, sander, glue gun, scraper, magnifier/magnifying glass, thermometer, pipette/dropper, syringe
  container/labware/glassware: beaker, flask, vial/ampoule, test tube, petri dish, canister/tin, tote/crate, pallet, caddy/organizer
  kitchenware/utensil: corkscrew/opener, can opener/opener, sieve/strainer/colander, rolling pin, cutting board/chopping board, salt shaker/salt, pepper mill/grinder, funnel, straw, toaster, blender/mixer
  medicine/medication: pill/tablet/capsule, bandage/plaster, ointment/cream
  toy/animal: dog/puppy, cat/kitten, horse/pony, cow, pig, sheep/lamb, elephant, lion, dinosaur/dino, rabbit/bunny, fish, frog, bird
  toy/vehicle: truck/lorry, train/locomotive, plane/airplane/aeroplane, boat/ship, bus, tractor, bike/bicycle
  ball/sports equipment/toy: tennis ball, golf ball, baseball, football, ping pong ball
  instrument/musical instrument: whistle, harmonica, flute, bell, drum
  brand: coca cola/coke/cocacola, burger king/bk/burgerking, mcdonalds/mcdonald/mcd/arches, mercedes benz/merc, hp/hewlett packard, stella artois, starbucks/starbuck, twitter/bird, target/bullseye
colors: red/crimson/scarlet/maroon/reddish, green/emerald/lime/olive/greenish, blue/navy/azure/bluish, yellow/gold/golden/yellowish, orange/amber, purple/violet/lilac/lavender, pink/rose/magenta, cyan/turquoise/teal/aqua, magenta/fuchsia, brown/tan/beige, black/dark, white/ivory/cream, gray/grey/silver, grey/gray/silver, silver/gray/grey, violet/purple, gold/golden/yellow
shapes: {cylinder: [cylinder, cylindrical, round], sphere: [sphere, ball, spherical, round], bowl: [bowl, container, round], tray: [tray, container], card: [card], box: []}
# Words of commands: misspellings are corrected towards them, and they are never hidden as names.
commands: >-
  a an the this that these those it its one ones to of in on at by for from with and or but not no so is are be as
  you your me my i we us can could would will should please thanks thank just then there here which other another
  put place move set take pick grab lift drop stack slide push pull shift bring position relocate transfer nudge get
  hold raise lay carry leave go goes want need make keep do don't never stop sorry actually mean wait instead
  left right front behind back above below under underneath beneath over top bottom up down north south east west
  northeast northwest southeast southwest upper lower higher inside into onto atop between next beside near close
  nearest closest farthest furthest far away towards toward closer further forward forwards backward backwards
  leftmost rightmost topmost bottommost middle centre center corner corners edge edges side sides table board row rows
  column columns line lined aligned diagonal diagonally directly touching touches touch adjacent against halfway
  largest biggest smallest tallest shortest longest highest lowest large big small little tall short tiny larger
  bigger smaller first second third fourth fifth sixth last tower space spaces spot spots width widths length lengths
  block blocks cube cubes box boxes brick object thing item number numbered half quarter open empty until almost
  millimetre millimetres millimeter millimeters centimetre centimetres centimeter centimeters metre metres meter
  meters inch inches foot feet mm cm two three four five six seven eight nine ten eleven twelve thirteen fourteen
  fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred
