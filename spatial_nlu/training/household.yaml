# Model-written. What things are, and where they are kept.
# kinds: "kind: the groups that it is in | where it is kept, likeliest first | things".
kinds:
  fruit: produce, fresh food, food | fruit bowl, fridge, bowl, basket, lunch box | apple, banana, orange, pear, plum, grapes, mango, kiwi, lemon, lime, cherries, strawberries, blueberries, watermelon, cantaloupe, apricot, nectarine, grapefruit, clementine, papaya, pomegranate, fig, avocado, peach, raspberry, Granny Smith apple
  vegetables: produce, fresh food, food | fridge, vegetable drawer, basket, salad bowl | carrot, cucumber, tomato, lettuce, spinach, cabbage, celery, cauliflower, asparagus, green beans, courgette, aubergine, leek, radish, mushrooms, corn on the cob, bok choy, Brussels sprouts, chili pepper, artichoke, arugula, peas, squash, fresh basil, cilantro
  root vegetables: vegetables, produce, fresh food, food | pantry, sack, basket, crate | potato, onion, garlic, yam, shallot, ginger root, beet, parsnip, rutabaga, fingerling potatoes, red onion, taro
  dairy: chilled food, fresh food, food | fridge, cooler | milk, butter, yogurt, cheddar cheese, mozzarella, sour cream, cream cheese, eggs, heavy cream, cottage cheese, brie, parmesan, margarine, Greek yogurt, half and half
  meat: protein, chilled food, fresh food, food | fridge, freezer, cooler | chicken breast, ground beef, steak, bacon, pork chops, sausage, ham, turkey slices, salami, lamb shank, hot dogs, ribs, drumsticks, meatballs
  seafood: protein, chilled food, fresh food, food | fridge, freezer, cooler | salmon fillet, shrimp, cod, crab legs, lobster, scallops, mussels, tilapia, oysters, trout
  frozen food: chilled food, food | freezer, cooler | ice cream, frozen peas, frozen pizza, popsicle, ice cubes, frozen dumplings, fish sticks, sorbet, frozen berries, TV dinner, gelato, frozen fries
  meals: chilled food, fresh food, food | fridge, plate, oven, lunch box, microwave | sandwich, pizza slice, leftovers, burrito, hamburger, fried rice, casserole, sushi, curry, coleslaw, roast chicken, stew, quiche, mac and cheese, hummus, omelette
  bread: baked goods, food | bread box, pantry, basket, cupboard, counter | bread, baguette, sourdough loaf, dinner rolls, pita, tortillas, hamburger buns, rye bread, toast, naan, brioche, ciabatta
  pastries: baked goods, sweets, food | cake tin, plate, oven, bread box, fridge | cake, cupcake, donut, brownie, apple pie, scone, danish, cinnamon roll, eclair, cheesecake, blueberry muffin, macaron
  cookies: snacks, sweets, dry food, food | cookie jar, pantry, tin, cupboard | cookies, biscuits, Oreos, shortbread, wafers, gingersnaps, Chips Ahoy, biscotti, fig newtons, animal crackers
  candy: snacks, sweets, food | candy jar, bowl, pantry, drawer | candy, lollipop, gummy bears, jelly beans, Skittles, chewing gum, mints, toffee, marshmallows, licorice, Starburst, Twizzlers, candy cane, sour worms
  chocolate: candy, snacks, sweets, food | candy jar, pantry, box, cupboard | chocolate, dark chocolate bar, Snickers, KitKat, M&Ms, truffles, Twix, Toblerone, peanut butter cups, cocoa nibs
  savoury snacks: snacks, dry food, food | pantry, snack basket, cupboard, bowl, bag | crisps, pretzels, tortilla chips, Doritos, crackers, Cheetos, rice cakes, Goldfish crackers, Ritz, Lay's chips, cheese puffs, seaweed snack, kettle corn, beef stick, protein bar, Clif bar, fruit snacks, Cheez-It
  nuts and dried fruit: snacks, dry food, food | pantry, jar, bowl, cupboard | almonds, peanuts, cashews, walnuts, pistachios, raisins, dried apricots, sunflower seeds, dates, mixed nuts, dried cranberries, pecans, chia seeds
  breakfast food: dry food, food | pantry, cupboard, shelf | corn flakes, muesli, rolled oats, breakfast cereal, Froot Loops, Frosted Flakes, pancake mix, Pop-Tarts, porridge, Raisin Bran, waffles, Special K, Lucky Charms, English muffins, grits
  pasta and noodles: staples, dry food, food | pantry, cupboard, jar | spaghetti, penne, macaroni, fusilli, ramen, udon, rice noodles, linguine, egg noodles, soba, Barilla pasta, orzo, instant noodles
  grains and pulses: staples, dry food, food | pantry, jar, cupboard, sack | rice, basmati rice, quinoa, couscous, lentils, barley, dried beans, bulgur, split peas, brown rice, millet, polenta
  canned food: canned, long-life food, food | pantry, cupboard, shelf | canned corn, can of beans, tinned sardines, canned peaches, Spam, tomato paste, canned chickpeas, Campbell's soup, can of chili, baked beans, canned peas, coconut milk can, tinned anchovies
  broth: ingredients, long-life food, food | pantry, cupboard | chicken broth, bouillon cubes, bone broth, beef broth, soup mix, dashi, stock cubes, miso soup
  flour: baking ingredients, ingredients, dry food, food | pantry, canister, cupboard | flour, whole wheat flour, self-raising flour, rye flour, cornmeal, cornstarch, rice flour, coconut flour
  baking ingredients: ingredients, dry food, food | pantry, cupboard, canister | baking soda, yeast, brown sugar, granulated sugar, cocoa powder, vanilla essence, sprinkles, food coloring, shortening, cake mix, gelatin, molasses, condensed milk, frosting, almond extract, corn syrup, icing sugar
  spices: seasonings, ingredients, dry food, food | spice rack, cupboard, pantry, jar | salt, black pepper, cumin, paprika, cinnamon, oregano, turmeric, chili powder, nutmeg, bay leaves, garlic powder, thyme, curry powder, cloves, rosemary, cayenne, Italian seasoning
  sauces: condiments, seasonings, ingredients, food | fridge, pantry, cupboard | soy sauce, mayonnaise, mustard, tomato ketchup, sriracha, salsa, pesto, teriyaki sauce, Tabasco, ranch dressing, Worcestershire sauce, pasta sauce, hoisin, gravy, pickles, chutney, vinaigrette
  oils: seasonings, ingredients, long-life food, food | pantry, cupboard, counter | olive oil, vegetable oil, sesame oil, canola oil, balsamic vinegar, rice vinegar, cooking spray, coconut oil, apple cider vinegar
  spreads: condiments, long-life food, food | pantry, fridge, cupboard, jar | peanut butter, strawberry jam, honey, Nutella, marmalade, maple syrup, grape jelly, almond butter, apricot preserves, tahini
  tea and coffee: drinks, dry food | cupboard, pantry, canister, tin | tea bags, green tea, coffee beans, ground coffee, Earl Grey, instant coffee, chamomile tea, espresso pods, matcha, oolong, K-cups
  soft drinks: cold drinks, drinks | fridge, cooler, pantry | soda, cola, Pepsi, Sprite, Coke, ginger ale, root beer, Dr Pepper, Mountain Dew, energy drink, Monster Energy, 7 Up, LaCroix, tonic water
  juice and water: cold drinks, drinks | fridge, cooler, pantry | orange juice, apple juice, bottled water, sparkling water, juice box, smoothie, iced tea, coconut water, Evian, Powerade, kombucha, oat milk, Capri Sun, Snapple
  alcohol: drinks | wine rack, liquor cabinet, fridge, cellar | red wine, beer, whiskey, vodka, champagne, rum, gin, tequila, Chardonnay, Merlot, cider, sake, Heineken, Budweiser
  pet supplies: "| pet basket, cupboard, garage | dog food, cat food, dog leash, cat litter, dog treats, chew toy, pet collar, catnip, bird seed, fish food, kibble"
  plates: dishes, tableware, kitchenware | cupboard, cabinet, dish rack, dishwasher, sink, table | plate, saucer, side plate, platter, dessert plate, serving dish, china plate, charger plate, butter dish
  bowls: dishes, tableware, kitchenware | cupboard, cabinet, dish rack, dishwasher, sink, table | bowl, rice bowl, pasta bowl, noodle bowl, dessert bowl, sugar bowl, tureen, gravy boat, dipping bowl
  cups: drinkware, dishes, tableware, kitchenware | cupboard, cabinet, dish rack, shelf, dishwasher, sink | cup, coffee mug, teacup, espresso cup, mug, sippy cup, travel mug, teapot, tankard
  drinking glasses: drinkware, glass, tableware, kitchenware | cupboard, cabinet, dish rack, shelf, dishwasher | glass, tumbler, champagne flute, shot glass, pint glass, goblet, martini glass, water glass, carafe, pitcher, decanter, wineglass
  cutlery: utensils, metal, tableware, kitchenware | cutlery tray, drawer, dishwasher, dish rack, table | fork, spoon, teaspoon, tablespoon, butter knife, salad fork, chopsticks, dessert spoon, table knife, silverware, spork, serving spoon
  kitchen knives: utensils, sharp, metal, kitchenware | knife block, drawer | knife, chef's knife, paring knife, bread knife, cleaver, carving knife, santoku, boning knife, kitchen shears
  cooking utensils: utensils, kitchen tools, kitchenware | utensil holder, drawer, dishwasher | spatula, whisk, ladle, wooden spoon, potato masher, turner, basting brush, skimmer, pasta server, salad servers, kitchen tongs, ice cream scoop
  kitchen gadgets: kitchen tools, kitchenware | drawer, cupboard, cabinet | garlic press, grater, corkscrew, bottle opener, vegetable peeler, pizza cutter, zester, colander, sieve, chopping board, kitchen timer, mandoline, nutcracker, salad spinner, funnel, mortar and pestle, tin opener
  measuring things: kitchen tools, kitchenware | drawer, cupboard | measuring jug, kitchen scale, measuring cup, measuring spoons, candy thermometer, oven thermometer
  pots and pans: cookware, metal, kitchenware | cupboard, cabinet, stove, pot rack, oven | frying pan, pot, skillet, wok, stockpot, sauce pan, griddle, casserole dish, steamer, saute pan, pot lid, grill pan, cast iron pan
  bakeware: cookware, kitchenware | oven, cupboard, cabinet | baking sheet, muffin tin, pie dish, loaf tin, springform pan, cookie cutter, cooling rack, cookie sheet, piping bag, pizza stone, baking dish, cake mold
  kitchen appliances: appliances, electrical, kitchenware | counter, cabinet, cupboard, shelf | toaster, blender, kettle, coffee maker, stand mixer, rice cooker, air fryer, microwave, juicer, Instant Pot, hand mixer, espresso machine, panini press, pressure cooker, coffee grinder
  food containers: containers, kitchenware | cupboard, cabinet, shelf, drawer | Tupperware, lunch box, mason jar, food storage container, thermos, water bottle, bento box, Pyrex container, canister, flask, jar
  wraps: disposables, kitchen supplies | drawer, pantry, cupboard | aluminum foil, cling film, parchment paper, wax paper, plastic wrap, coffee filters, toothpicks, straws, cupcake liners, skewers
  plastic bags: plastic, disposables, packaging | drawer, recycling bin, trash can, cupboard | grocery bag, sandwich bag, freezer bag, trash bags, carrier bag, bin liner, Ziploc bags, shopping bag
  kitchen linen: linens, fabric, kitchen supplies | drawer, hook, laundry basket | dish towel, oven mitt, apron, pot holder, tablecloth, placemat, cloth napkin, tea towel, table runner, dishcloth
  paper goods: paper, disposables | cupboard, shelf, trash can, bathroom cabinet | paper towel roll, toilet paper, tissues, paper napkin, paper plate, paper cup, Kleenex, wet wipes, napkin, tissue box
  rubbish: waste | trash can, garbage bin, waste basket | candy wrapper, used tissue, chip bag, crumpled paper, dirty napkin, cigarette butt, broken glass, used bandage, styrofoam cup, gum wrapper, lint, old receipt, takeout container, dirty diaper, packing peanuts, trash, disposable mask, used straw
  food scraps: waste | compost bin, trash can, garbage bin | banana peel, apple core, eggshells, coffee grounds, orange peel, used tea bag, moldy bread, rotten tomato, chicken bones, dead leaves, peach pit, expired yogurt, spoiled milk
  empty cans: recyclables, metal, packaging, waste | recycling bin, trash can | soda can, empty can, beer can, aluminum can, tin can, can, crushed can, Pepsi can, Sprite can, Coke can
  empty bottles: recyclables, packaging, waste | recycling bin, trash can, crate | plastic bottle, empty bottle, glass bottle, wine bottle, milk jug, beer bottle, empty jar, bottle, yogurt tub, soda bottle, bottle cap
  cardboard: recyclables, paper, packaging, waste | recycling bin, garage | cardboard, cardboard box, egg carton, pizza box, empty cereal box, paper bag, milk carton, shipping box, shoe box, toilet roll tube
  shirts: tops, clothes, fabric | closet, dresser, drawer, wardrobe, laundry basket, suitcase | shirt, t-shirt, blouse, tee, polo, flannel shirt, camisole, crop top, Oxford shirt, jersey, henley, tunic, Hawaiian shirt, v-neck, sleeveless top
  sweaters: tops, warm clothes, clothes, fabric | closet, dresser, drawer, wardrobe, laundry basket | sweater, cardigan, sweatshirt, pullover, hooded sweatshirt, turtleneck, jumper, fleece, sweater vest, hoodie
  coats: warm clothes, clothes, fabric | closet, coat rack, wardrobe, hook | coat, jacket, parka, windbreaker, trench coat, blazer, denim jacket, puffer jacket, overcoat, anorak, peacoat, vest, poncho, ski jacket
  trousers: bottoms, clothes, fabric | closet, dresser, drawer, wardrobe, laundry basket | pants, trousers, jeans, chinos, leggings, joggers, slacks, cargo pants, skinny jeans, corduroys, capris, track pants
  shorts and skirts: bottoms, clothes, fabric | dresser, drawer, closet, laundry basket | shorts, gym shorts, denim shorts, miniskirt, pleated skirt, Bermuda shorts, pencil skirt, kilt
  dresses and suits: clothes, fabric | closet, wardrobe, hanger | dress, sundress, evening gown, cocktail dress, maxi dress, suit, tuxedo, jumpsuit, romper, uniform
  underwear: undergarments, clothes, fabric | drawer, dresser, laundry basket, hamper | underwear, boxers, briefs, bra, panties, undershirt, sports bra, long johns, lingerie
  socks: undergarments, clothes, fabric | sock drawer, drawer, dresser, laundry basket, hamper | sock, socks, wool socks, stockings, tights, knee socks, athletic socks, dress socks
  nightwear and swimwear: clothes, fabric | drawer, dresser, closet, hamper | pajamas, nightgown, bathrobe, swimsuit, bikini, swim trunks, onesie, wetsuit
  shoes: footwear, things to wear | shoe rack, closet, floor, shoe box | shoe, sneakers, boots, sandals, high heels, slippers, flip flops, running shoes, hiking boots, oxfords, ballet flats, clogs, Converse, Nike trainers, moccasins, rain boots, cleats
  hats: accessories, things to wear | closet, hat rack, shelf, hook | hat, cap, fedora, beret, sun hat, visor, knit cap, straw hat, top hat, snapback
  scarves and gloves: accessories, warm clothes, clothes, fabric | closet, drawer, basket, coat rack | scarf, gloves, mittens, earmuffs, shawl, bandana, neck warmer, leather gloves
  belts and ties: accessories, things to wear | closet, drawer, dresser | belt, necktie, bow tie, suspenders, pocket square, tie, headband, scrunchie, hair clip
  jewelry: accessories, valuables, things to wear | jewelry box, drawer, safe, dresser, dish | necklace, ring, earrings, bracelet, watch, brooch, pendant, cufflinks, anklet, locket, pearls, wristwatch, bangle
  eyewear: accessories, personal things | glasses case, drawer, nightstand, purse, desk | sunglasses, reading glasses, eyeglasses, spectacles, glasses, contact lenses
  bags: accessories | closet, hook, shelf | backpack, handbag, purse, tote bag, suitcase, duffel bag, briefcase, messenger bag, clutch, fanny pack, luggage, umbrella
  keys and cards: personal things, valuables | pocket, purse, key bowl, drawer, tray, backpack | keys, key, car keys, wallet, credit card, ID card, keychain, badge, driver's license, bus pass, passport, gift card
  money: personal things, valuables | wallet, purse, piggy bank, pocket, safe, jar | coin, coins, cash, dollar bill, penny, loose change, banknote, quarter, money, checkbook
  pillows: bedding, linens, fabric | bed, sofa, linen closet | pillow, cushion, throw pillow, bolster, body pillow, memory foam pillow, neck pillow
  blankets: bedding, linens, fabric | bed, linen closet, chest, sofa | blanket, duvet, wool blanket, afghan, weighted blanket, coverlet, patchwork quilt, electric blanket, down comforter
  sheets: bedding, linens, fabric | linen closet, bed, laundry basket, drawer | fitted sheet, flat sheet, pillow case, mattress cover, bed linen, mattress pad, pillow sham, sheets
  towels: linens, fabric, bathroom things | linen closet, towel rack, bathroom, hamper | towel, bath towel, hand towel, washcloth, beach towel, bath mat, face cloth
  soft toys: toys, fabric | toy box, bed, shelf, crib | teddy, stuffed bear, plush toy, stuffed elephant, plush bunny, stuffed dog, Beanie Baby, plushie, Squishmallow, stuffed penguin, plush dinosaur, sock monkey, hand puppet
  dolls and figures: toys | toy box, shelf | doll, action figure, Barbie, Batman figure, toy soldier, baby doll, GI Joe, Transformer, Funko Pop, Spider-Man action figure, toy dinosaur, Mr. Potato Head, Buzz Lightyear
  toy vehicles: toys | toy box, shelf, floor | toy train, Hot Wheels car, toy boat, model airplane, RC car, toy fire engine, Matchbox car, toy helicopter, toy tractor, Tonka truck
  building toys: toys | toy box, bin, box | block, cube, Lego, Duplo, building blocks, Lincoln Logs, magnetic tiles, alphabet block, K'nex, Lego set, brick, cylinder, pyramid
  small toys: toys | toy box, basket, drawer | toy, yoyo, Slinky, Play-Doh, rubber duck, marbles, water gun, Nerf gun, kite, rattle, slime, bubble wand, Rubik's cube, bouncy ball, pinwheel, Tamagotchi, toy drum, stacking rings
  board games: games, toys | game cabinet, shelf, closet, box | Monopoly, checkers, chess board, Clue, Catan, Risk, Jenga, backgammon, Battleship, Candy Land, Yahtzee, Trivial Pursuit, dominoes, dice, Pictionary, puzzle, chess piece, jigsaw
  playing cards: games, toys, paper | drawer, box, game cabinet | deck of cards, playing cards, Uno, Pokemon cards, ace of spades, king of hearts, queen of clubs, ten of diamonds, tarot cards, poker chips
  video games: games, electronics, electrical | TV stand, shelf, cabinet | game controller, Xbox, PlayStation, Nintendo Switch, joystick, video game, Game Boy, VR headset, Wii remote
  balls: sports equipment | sports bin, garage, toy box, gym bag | ball, basketball, soccer ball, tennis ball, football, baseball, golf ball, ping pong ball, rugby ball, softball, bowling ball, beach ball
  sports gear: sports equipment | garage, gym bag, closet, locker | tennis racket, baseball bat, hockey stick, skateboard, bike helmet, frisbee, ice skates, shin guards, badminton racquet, catcher's mitt, ski poles, swim goggles, boxing gloves, putter
  exercise gear: sports equipment | gym bag, rack, closet, garage | dumbbell, kettlebell, jump rope, resistance band, exercise mat, foam roller, yoga block, ankle weights, medicine ball
  camping gear: outdoor things | garage, backpack, trunk, closet | camping tent, lantern, compass, canteen, hammock, headlamp, camp chair, binoculars, sleeping pad, fishing rod, bug spray, tarp, trekking poles
  garden things: outdoor things, tools | shed, garage, bucket | trowel, watering can, pruning shears, rake, garden hose, seed packet, shovel, fertilizer, potting soil, gardening gloves, hoe
  books: reading matter, paper | bookshelf, shelf, desk, nightstand, backpack | book, novel, dictionary, biography, paperback, atlas, encyclopedia, chemistry textbook, picture book, poetry anthology, Harry Potter, Bible, recipe book, mystery novel, travel guide, The Great Gatsby, memoir
  magazines: reading matter, paper | magazine rack, coffee table, recycling bin, shelf | magazine, newspaper, comic book, catalog, National Geographic, Vogue, New York Times, manga, pamphlet, flyer, Time magazine
  documents: paperwork, paper, office supplies | filing cabinet, folder, desk, paper tray, briefcase | document, tax return, invoice, contract, report, bank statement, receipt, worksheet, lecture notes, essay, resume, certificate, homework, utility bill, exam paper, manual
  mail: paperwork, paper | mailbox, letter tray, desk, drawer | letter, envelope, postcard, junk mail, greeting card, stamps, parcel, invitation, coupon
  notebooks: stationery, office supplies, paper | desk, backpack, drawer, shelf | notebook, notepad, sticky notes, planner, journal, binder, folder, index cards, printer paper, legal pad, diary, Post-it notes, paper, clipboard, calendar
  pens: stationery, office supplies | pen holder, pencil case, desk, drawer, cup | pen, pencil, marker, ballpoint pen, Sharpie, fountain pen, mechanical pencil, gel pen, highlighter pen, whiteboard marker, chalk
  desk supplies: stationery, office supplies | desk drawer, desk, drawer, pencil case | eraser, ruler, paper clips, staples, scissors, glue stick, tape, pencil sharpener, thumbtacks, rubber bands, binder clip, calculator, correction fluid, tape dispenser, staple remover, protractor, stapler
  art supplies: craft supplies | craft box, drawer, desk | paintbrush, crayons, watercolors, acrylic paint, sketchbook, colored pencils, canvas, glitter, modeling clay, palette, pastels, stickers, construction paper, beads
  sewing things: craft supplies | sewing box, basket, drawer | needle, thread, yarn, buttons, knitting needles, thimble, pincushion, crochet hook, zipper, ribbon, safety pin, fabric scraps
  computers and phones: devices, electronics, electrical | desk, backpack, pocket, drawer, nightstand | phone, laptop, tablet, iPad, iPhone, smartphone, Kindle, MacBook, camera, smartwatch, e-reader, GoPro, cell phone
  computer accessories: devices, electronics, electrical | desk, drawer, backpack | mouse, keyboard, monitor, webcam, USB stick, hard drive, printer, router, SD card, flash drive, mouse pad
  audio and video: devices, electronics, electrical | TV stand, coffee table, drawer, desk, sofa | remote control, headphones, earbuds, speaker, TV remote, AirPods, radio, microphone, projector, DVD player, soundbar, remote
  cables: electronics, electrical | cable box, drawer, desk | charger, USB cable, HDMI cable, extension cord, power strip, phone charger, adapter, ethernet cable, power bank, charging cable, wire, cord
  batteries and bulbs: electrical, household supplies | drawer, cabinet, battery box | battery, AA batteries, light bulb, 9 volt battery, flashlight, coin cell, LED bulb, fuse, torch
  discs: media | shelf, TV stand, cabinet | DVD, CD, vinyl record, Blu-ray, cassette tape, VHS tape, album
  instruments: "| instrument case, stand, shelf | guitar, violin, flute, harmonica, ukulele, trumpet, drumsticks, tambourine, guitar pick, sheet music, recorder, clarinet"
  home appliances: appliances, electrical | closet, cabinet, shelf | vacuum cleaner, iron, fan, space heater, humidifier, lamp, alarm clock, sewing machine, air purifier, desk lamp
  ornaments: decorations | shelf, mantel, display cabinet, table | figurine, picture frame, snow globe, statue, trophy, flower vase, photo, painting, seashell, wreath, Christmas ornament, poster, souvenir, music box, coaster, fairy lights
  candles: decorations | shelf, drawer, table, mantel | scented candle, tea light, candlestick, incense, matches, lighter, reed diffuser, candle holder
  plants: decorations | windowsill, pot, vase, shelf | potted plant, cactus, succulent, flowers, orchid, fern, rose, bouquet, bonsai, tulip, aloe vera
  washing things: toiletries, bathroom things | bathroom cabinet, shower, sink, toiletry bag | shampoo, conditioner, soap, body wash, face wash, loofah, shower gel, hand soap, bubble bath, hand sanitizer
  dental things: toiletries, bathroom things | bathroom cabinet, cup, sink, toiletry bag | toothbrush, toothpaste, dental floss, mouthwash, electric toothbrush, retainer
  grooming things: toiletries, bathroom things | bathroom cabinet, drawer, toiletry bag | comb, hairbrush, razor, deodorant, shaving cream, nail clippers, hair dryer, tweezers, cotton swabs, hair gel, curling iron, lotion, sunscreen, moisturizer, tampons
  makeup: toiletries | makeup bag, vanity, purse, drawer | lipstick, mascara, foundation, eyeliner, nail polish, blush, perfume, eyeshadow, lip balm, concealer, makeup brush, cologne
  medicine: health supplies | medicine cabinet, first aid kit, drawer | aspirin, ibuprofen, pills, vitamins, cough syrup, Tylenol, antibiotics, inhaler, eye drops, antacid, allergy tablets, Advil, fish oil capsules, prescription bottle
  first aid: health supplies | first aid kit, medicine cabinet, drawer | bandage, Band-Aids, gauze, antiseptic, thermometer, ointment, syringe, ice pack, medical tape, face mask, surgical gloves
  baby things: "| diaper bag, crib, drawer | diapers, pacifier, baby bottle, bib, baby wipes, teether, baby formula, burp cloth"
  cleaners: cleaning supplies, household supplies | under the sink, cleaning caddy, cabinet, closet | bleach, dish soap, Windex, laundry detergent, disinfectant spray, fabric softener, all-purpose cleaner, Lysol, Clorox wipes, dishwasher tablets, furniture polish, air freshener, Tide pods, stain remover
  cleaning tools: cleaning supplies, household supplies | closet, under the sink, bucket, sink | sponge, broom, mop, dustpan, scrub brush, duster, rag, rubber gloves, steel wool, plunger, lint roller, squeegee, microfiber cloth
  hand tools: tools, metal, workshop things | toolbox, workbench, garage, drawer, shed | screwdriver, spanner, claw hammer, needle-nose pliers, saw, chisel, mallet, Allen key, socket wrench, utility knife, clamp, crowbar, wire cutters, file, ratchet, hammer, wrench
  measuring tools: tools, workshop things | toolbox, workbench, drawer | tape measure, spirit level, calipers, multimeter, stud finder, micrometer, try square, gauge
  power tools: tools, electrical, workshop things | workbench, garage, toolbox, shelf | drill, sander, circular saw, soldering iron, glue gun, angle grinder, impact driver, Dremel, heat gun
  fasteners: hardware, metal, workshop things | parts bin, toolbox, jar, drawer | screw, nail, bolt, nut, washer, rivet, wood screws, hex nut, wall anchor, wing nut, M6 bolt, hook, cotter pin
  machine parts: hardware, metal, workshop things | parts bin, crate, workbench | gear, bearing, spring, bracket, hinge, pulley, shaft, valve, gasket, pipe fitting, sprocket, O-ring, magnet, motor
  electronic parts: hardware, electronics, workshop things | parts bin, drawer, workbench | resistor, capacitor, LED, circuit board, transistor, Arduino, sensor, breadboard, microchip, diode, relay, jumper wires
  adhesives and paint: workshop things, household supplies | garage, shelf, toolbox, cabinet | duct tape, super glue, wood glue, sandpaper, WD-40, spray paint, paint can, epoxy, caulk, zip ties, motor oil, rope, masking tape, varnish
  labware: glass | rack, lab bench, cabinet | beaker, test tube, pipette, petri dish, Erlenmeyer flask, vial, microscope slide, graduated cylinder, burette
# Qualities that cut across kinds: "quality: words that give it | kinds that those words suit | things that have it".
qualities:
  dark: black, navy, dark blue, dark green, dark gray, charcoal, dark brown, burgundy, dark red, midnight blue, deep purple, forest green, dark | clothes, linens, things to wear |
  light: white, cream, beige, light blue, pale pink, light gray, off-white, pastel yellow, ivory, light green, tan, lavender, light | clothes, linens, things to wear |
  red: red, crimson, scarlet | clothes, toys, dishes, stationery, things to wear | strawberries, tomato, cherries
  blue: blue, royal blue, sky blue | clothes, toys, dishes, stationery, things to wear | blueberries
  green: green, lime green, olive | clothes, toys, dishes, stationery, things to wear | lettuce, spinach, cucumber, lime
  yellow: yellow, orange, gold | clothes, toys, dishes, stationery, things to wear | banana, lemon
  patterned: striped, plaid, floral, polka dot, checkered | clothes, linens |
  metal: metal, steel, stainless steel, aluminum, copper, brass, iron, silver | dishes, utensils, kitchen tools, cookware, containers, ornaments, toy vehicles | keys, key, coin, coins, paper clips, staples, aluminum foil, dumbbell, kettlebell, scissors, whisk, grater, needle, safety pin
  plastic: plastic, silicone, acrylic, melamine | tableware, kitchen tools, containers, building toys, toy vehicles, small toys, ornaments | Tupperware, Lego, Duplo, plastic bottle, milk jug, yogurt tub, straws, cling film, plastic wrap, frisbee, soda bottle, sippy cup
  wood: wooden, bamboo, oak, wood | plates, bowls, utensils, building toys, toy vehicles, ornaments | chopping board, wooden spoon, chopsticks, toothpicks, Lincoln Logs, Jenga, baseball bat, pencil
  glass: glass, crystal | dishes, containers, ornaments, bakeware | mason jar, glass bottle, wine bottle, beer bottle, empty jar, jar, flower vase, snow globe, marbles, light bulb, Pyrex container, broken glass
  ceramic: ceramic, porcelain, stoneware, clay | dishes, ornaments, bakeware | teacup, saucer, china plate, teapot, coffee mug, mug
  paper: paper, cardboard | dishes, bags | crumpled paper, old receipt, used tissue, dirty napkin, parchment paper, construction paper, sketchbook, poster
  wool: wool, cashmere, knitted, merino | sweaters, coats, socks, hats, scarves and gloves, blankets | yarn, cardigan
  cotton: cotton, linen, denim | shirts, bottoms, socks, linens | jeans, t-shirt
  silk: silk, satin, lace | shirts, dresses and suits, underwear, sheets, belts and ties | lingerie
  leather: leather, suede | coats, shoes, bags, belts and ties | wallet, belt, briefcase
  canned: canned, can of, tinned | fruit, vegetables, seafood, soft drinks, broth, grains and pulses | soda can, beer can, Pepsi can, Sprite can, Coke can
  bottled: bottled, bottle of | cold drinks, alcohol, sauces, oils | bottled water, Evian, Powerade, Snapple, wine bottle, soda bottle, beer bottle, plastic bottle
  jarred: jarred, jar of | spreads, sauces, vegetables, spices | pickles, strawberry jam
  boxed: boxed, box of, bag of, packet of | dry food |
  frozen food: frozen | produce, protein, meals, pastries |
  dry food: dried | produce |
  waste: empty, used, broken, expired, rotten | cold drinks, disposables, batteries and bulbs, produce, dairy |
  dirty: dirty, stained, soiled, muddy | clothes, tableware, linens, shoes |
  clean: clean, folded, new | clothes, tableware, linens |
  small: small, mini, tiny, little | kitchenware, toys, bags, decorations, tools | teaspoon, espresso cup, shot glass, dipping bowl, paring knife, garlic press, zester, cookie cutter, dice, marbles, earbuds, USB stick, golf ball, ping pong ball, coin, ring
  large: large, big, giant, oversized | kitchenware, toys, bags, decorations, tools | stockpot, wok, platter, stand mixer, microwave, Instant Pot, pressure cooker, air fryer, suitcase, guitar, vacuum cleaner, monitor, printer, basketball, beach ball, watermelon, camping tent
  warm clothes: winter, thermal, snow | clothes, shoes, hats | long johns, knit cap, wool socks, boots
  summer wear: summer, beach | clothes, shoes, hats | shorts, sundress, sandals, flip flops, swimsuit, bikini, swim trunks, sun hat, straw hat, sleeveless top, crop top, Hawaiian shirt, denim shorts, Bermuda shorts
  sportswear: running, gym, athletic, workout | tops, bottoms, socks, shoes | leggings, joggers, sports bra, jersey, track pants, gym shorts, running shoes, cleats, sneakers
  formal wear: formal, business | shirts, trousers, shoes, coats | suit, tuxedo, blazer, necktie, bow tie, evening gown, slacks, oxfords, Oxford shirt, high heels, cocktail dress, pencil skirt
  sharp: sharp | kitchen knives | scissors, needle, razor, utility knife, saw, chisel, thumbtacks, pizza cutter, mandoline, pruning shears
# Words that change nothing about a thing.
fillers: old, my, spare, favorite, cheap, vintage, organic, classic, generic, Kirkland, Ikea, Amazon, Trader Joe's, premium, pink, gray, brown, purple
# Containers whose names say nothing about what they are for.
plain: bowl, tray, box, bin, basket, container, left bin, right bin, storage box, shelf, top shelf, bottom shelf, drawer, cabinet, table, chair, floor, rack, counter, tub, crate, box 1, box 2, sofa, desk, bed, closet, cupboard, plastic box
