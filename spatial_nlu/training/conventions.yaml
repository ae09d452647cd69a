# Model-written conventions, for a right-handed person at the near edge.
# "name/other name: x, y, width, depth", in centimetres, and then what it goes on or in, if anything.
# Earlier things lead: the first that is present is the centrepiece. Where two things share several settings, that in
# which one of them comes earliest counts.
settings:
  dinner:
    plate/dinner plate/dish/china plate/paper plate/platter: 0, 0, 24, 24
    bowl/soup bowl/salad bowl/pasta bowl/cereal bowl/dessert bowl: 0, 0, 15, 15, plate
    fork/dinner fork/table fork/salad fork/fish fork/plastic fork: -15, 0, 2.5, 18
    knife/dinner knife/table knife/steak knife/fish knife/plastic knife: 15, 0, 2, 20
    spoon/soup spoon/tablespoon/dessert spoon/teaspoon/plastic spoon: 19, 0, 3.5, 17
    napkin/serviette/paper napkin/cloth napkin/linen napkin: -22, 0, 8, 16
    glass/water glass/tumbler/drinking glass/goblet/juice glass: 14, 17, 7, 7
    wine glass/champagne flute/red wine glass/beer glass: 19, 25, 7, 7
    saucer/tea saucer/coaster: 26, 15, 12, 12
    cup/teacup/coffee cup/mug/espresso cup/coffee mug: 26, 15, 8, 8, saucer
    bread plate/side plate/butter dish/small plate: -18, 19, 13, 13
    bread/bread roll/bun/toast/croissant: -18, 19, 7, 7, bread plate
    chopsticks/pair of chopsticks/bamboo chopsticks: 15, 0, 2, 22
    salt/salt shaker/salt cellar: -3, 22, 4, 4
    pepper/pepper mill/pepper shaker/pepper grinder: 3, 22, 4, 4
    candle/candlestick/vase/flowers/centerpiece: 0, 32, 8, 8
    jug/pitcher/carafe/bottle/wine bottle/water bottle: 11, 33, 9, 9
    sauce/ketchup/mustard/olive oil/soy sauce/gravy boat: -14, 31, 6, 6
  tea:
    saucer/tea saucer/coaster: 0, 0, 12, 12
    cup/teacup/coffee cup/mug/espresso cup/coffee mug: 0, 0, 8, 8, saucer
    spoon/teaspoon/stirrer/coffee spoon: 9, 0, 2.5, 12
    teapot/kettle/coffee pot/french press/thermos: 15, 17, 16, 13
    sugar bowl/sugar/honey/sweetener: -12, 15, 8, 8
    milk jug/creamer/milk/cream: -2, 16, 7, 7
    cookie/biscuit/cake/muffin/scone/donut: -13, 0, 7, 7
  breakfast:
    bowl/soup bowl/salad bowl/pasta bowl/cereal bowl/rice bowl: 0, 0, 15, 15
    spoon/soup spoon/tablespoon/dessert spoon/plastic spoon: 11, 0, 3.5, 17
    chopsticks/pair of chopsticks/bamboo chopsticks: 10, 0, 2, 22
    fork/dinner fork/salad fork: -10, 0, 2.5, 18
    napkin/serviette/paper napkin/cloth napkin: -17, 0, 8, 16
    glass/juice glass/cup/mug/coffee cup/coffee mug: 13, 14, 8, 8
    cereal/cereal box/milk/juice/jam: -5, 19, 10, 7
  computer desk:
    keyboard/computer keyboard/wireless keyboard/mechanical keyboard: 0, 0, 36, 13
    laptop/notebook computer/macbook/chromebook/computer: -41, 24, 31, 22
    monitor/screen/display/computer monitor/computer screen: 0, 24, 45, 14
    mouse pad/mousepad/mouse mat: 29, 0, 18, 18
    mouse/computer mouse/wireless mouse/trackball/trackpad: 27, 0, 6, 10, mouse pad
    notebook/notepad/journal/planner/legal pad/diary/paper: -31, 0, 15, 21
    pen holder/pencil cup/pencil holder/desk organizer/pen pot: 32, 26, 8, 8
    pen/pencil/ballpoint/marker/highlighter/fountain pen: -21, 0, 1.2, 14
    phone/smartphone/cell phone/mobile phone/iphone/telephone: 43, 2, 7, 14
    coaster/drink coaster: 29, 15, 10, 10
    mug/cup/coffee mug/coffee cup/glass/water bottle/teacup: 29, 15, 8, 8, coaster
    lamp/desk lamp/reading light/table lamp: -33, 28, 13, 13
    book/textbook/dictionary/folder/binder/novel: -48, 3, 15, 22
    stapler/tape dispenser/hole punch/sticky notes/paper clips: 41, 17, 5, 10
    headphones/headset/earbuds/earphones: -31, 17, 14, 10
    plant/succulent/cactus/photo frame/picture/clock: 43, 28, 9, 9
  laptop desk:
    laptop/notebook computer/macbook/chromebook/computer: 0, 0, 31, 22
    monitor/screen/display/computer monitor/computer screen: 0, 21, 45, 14
    mouse pad/mousepad/mouse mat: 26, -2, 18, 18
    mouse/computer mouse/wireless mouse/trackball/trackpad: 23, -2, 6, 10, mouse pad
    notebook/notepad/journal/planner/legal pad/diary/paper: -29, 0, 15, 21
    pen holder/pencil cup/pencil holder/desk organizer/pen pot: 28, 25, 8, 8
    pen/pencil/ballpoint/marker/highlighter/fountain pen: -19, 0, 1.2, 14
    phone/smartphone/cell phone/mobile phone/iphone/telephone: 38, 0, 7, 14
    coaster/drink coaster: 25, 14, 10, 10
    mug/cup/coffee mug/coffee cup/glass/water bottle/teacup: 25, 14, 8, 8, coaster
    lamp/desk lamp/reading light/table lamp: -30, 25, 13, 13
    book/textbook/dictionary/folder/binder/novel: -45, 3, 15, 22
    stapler/tape dispenser/hole punch/sticky notes/paper clips: 37, 15, 5, 10
    headphones/headset/earbuds/earphones: -28, 16, 14, 10
    plant/succulent/cactus/photo frame/picture/clock: 39, 26, 9, 9
  writing desk:
    notebook/notepad/journal/planner/legal pad/diary/paper/sketchbook: 0, 0, 15, 21
    pen/pencil/ballpoint/marker/highlighter/fountain pen/crayon: 10, 0, 1.2, 14
    eraser/rubber/pencil sharpener/correction tape: 14, 7, 3, 4
    ruler/straightedge/set square/protractor: 0, 14, 20, 3
    calculator/pocket calculator/scientific calculator: 21, -2, 8, 13
    book/textbook/dictionary/folder/binder/novel: -18, 4, 15, 22
    lamp/desk lamp/reading light/table lamp: -18, 25, 13, 13
    pen holder/pencil cup/pencil holder/desk organizer/pen pot: 14, 24, 8, 8
    mug/cup/coffee mug/coffee cup/glass/water bottle: 25, 16, 8, 8
    phone/smartphone/cell phone/mobile phone: 31, 0, 7, 14
    glasses/reading glasses/spectacles/eyeglasses: 0, 21, 13, 4
    stapler/tape dispenser/sticky notes/scissors/glue stick: 25, 27, 5, 10
  workbench:
    workpiece/vise/plank/wooden board/jig/assembly/work mat: 0, 0, 22, 15
    screwdriver/phillips screwdriver/hex key/allen key/awl/chisel: 15, 0, 3, 18
    wrench/spanner/ratchet/socket wrench/pliers/wire cutters: 21, 0, 5, 18
    hammer/mallet/claw hammer/saw/hacksaw: 30, 0, 9, 26
    tape measure/caliper/spirit level/measuring tape/gauge: -17, 0, 7, 9
    parts tray/parts bin/magnetic tray/parts box: 0, 16, 15, 10
    screw/bolt/nut/nail/washer/rivet: 0, 16, 1.5, 3, parts tray
    drill/power drill/sander/glue gun/impact driver: 24, 23, 18, 10
    toolbox/tool chest/tool bag/tool case: -24, 23, 26, 14
    safety glasses/goggles/work gloves/ear defenders: -30, 0, 13, 8
  electronics bench:
    circuit board/pcb/breadboard/arduino/motherboard: 0, 0, 12, 9
    soldering iron/soldering station/hot air gun/desoldering pump: 17, 2, 5, 20
    solder/solder wire/flux/solder wick: -11, 0, 5, 5
    tweezers/wire stripper/pliers/wire cutters/screwdriver: 10, 0, 3, 12
    multimeter/oscilloscope/power supply/voltmeter: -15, 16, 10, 15
    parts tray/parts bin/parts box: 0, 13, 12, 8
    resistor/capacitor/led/chip/transistor: 0, 13, 1, 2, parts tray
  cooking:
    cutting board/chopping board/butcher block/pastry board: 0, 0, 30, 20
    chef's knife/kitchen knife/knife/cleaver/paring knife/peeler: 19, 0, 4, 26
    onion/carrot/tomato/cucumber/potato/garlic: -21, 0, 7, 7
    mixing bowl/colander/pot/saucepan/frying pan/pan: 6, 23, 20, 20
    spatula/whisk/ladle/wooden spoon/tongs: 22, 26, 5, 22
    salt/olive oil/spice jar/pepper mill/flour: -13, 18, 6, 6
    dish towel/tea towel/oven mitt/towel: 29, 0, 10, 18
  painting:
    canvas/watercolor paper/drawing pad/easel/painting: 0, 0, 24, 18
    paintbrush/brush/palette knife/charcoal stick: 15, 0, 1.5, 18
    palette/paint set/watercolors/paint box: 25, 0, 13, 16
    water jar/rinse cup/jar: 19, 15, 7, 7
    paint tube/paint/ink/acrylic paint: 2, 15, 8, 4
    rag/sponge/paper towel/cloth: -19, 0, 9, 9
  washstand:
    soap dish/soap tray/soap holder: 0, 0, 12, 9
    soap/bar of soap/hand soap: 0, 0, 8, 5, soap dish
    toothbrush/electric toothbrush/razor: 11, 0, 2, 17
    toothpaste/dental floss/shaving cream: 16, 0, 4, 15
    towel/washcloth/hand towel/face cloth: -16, 0, 14, 16
    mirror/hand mirror/vanity mirror: 0, 15, 15, 8
    comb/hairbrush/hair clip: 23, 0, 4, 16
    lotion/perfume/shampoo/deodorant: 14, 16, 5, 5
  card table:
    game board/chessboard/board game/checkerboard: 0, 0, 26, 26
    dice/die/dice cup: 18, -4, 3, 3
    deck of cards/playing cards/card deck: 19, 7, 6, 9
    score pad/scorecard/score sheet: -20, -3, 9, 13
    timer/chess clock/hourglass: -20, 11, 8, 6
    tokens/poker chips/counters: 26, -4, 5, 5
  fruit:
    fruit bowl/fruit basket/bowl/basket: 0, 0, 22, 22
    apple/banana/orange/pear/lemon/peach/grapes: 0, 0, 7, 7, fruit bowl
  pens:
    pen holder/pencil cup/pencil holder/pen pot/pencil case: 0, 0, 8, 8
    pen/pencil/ballpoint/marker/highlighter/crayon: 0, 0, 1.2, 1.2, pen holder
  flowers:
    vase/flowerpot/planter: 0, 0, 10, 10
    flower/rose/tulip/daisy: 0, 0, 3, 3, vase
  phone:
    phone/smartphone/tablet/ipad/cell phone: 0, 0, 7, 14
    charger/charging cable/power bank/usb cable: 0, 11, 5, 5
    stylus/wallet/keys: 9, 0, 5, 9
# Relations that say where, whatever the things: x and y, where 1 is just clear of the anchor; and whether it rests on it.
relations:
  left of/to the left of/on the left of: [-1, 0, 0]
  right of/to the right of/on the right of: [1, 0, 0]
  behind/beyond/above/in back of: [0, 1, 0]
  in front of/before/below: [0, -1, 0]
  on/on top of/onto/atop/in/inside/into: [0, 0, 1]
