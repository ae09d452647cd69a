# Model-written wordings for the generator.
# {a|b} picks one, [a] is optional, $name is another entry, and <slot> is filled by the generator.
put: '{put|put|put|put|place|place|place|move|move|move|set|position|drop|bring|shift|slide|stick|pop|lay|transfer|relocate|carry|leave|park|get|send|rest|deposit|plop|scoot|situate|reposition|deliver|push|drag|toss|chuck|throw|take|locate|arrange|sit|plonk|stand|shove|keep|slot|wedge|nestle|tuck|settle|pass|haul|fit|install|swing|whack|lower|ferry|transport|convey|heave|hoist|plant|perch|station|stash|tip|bung|plunk|slap|nudge|guide|steer|direct|return|add|mount|seat|align|line up|shuffle|run|find a place for|make room for|hand}'
grab: '{pick up|pick up|pick up|take|take|grab|grab|lift|get|pick|fetch|grasp|find|select|snag|lift up|collect|grip|seize|choose|get hold of|go for|reach for|locate}'
lift: '{pick up|pick up|pick up|pick up|take|grab|grab|lift|get|pick|pick|fetch|grasp|select|snag|lift up|raise|hold|hold up|grip|seize|choose|get hold of|take hold of|retrieve|hoist|pick out|scoop up|get me|hold on to|go get}'
shove: '{move|move|move|move|slide|slide|shift|shift|push|nudge|scoot|pull|drag|bring|bump|budge|translate|displace|take|put|scooch|carry}'
it: '{it|it|it|it|it|that|that one|this|it down|it over}'
robot: '{robot|arm|hey|hey robot|ok|okay|ok robot|alright|right|all right|now|next|so|well|then|and|hi|hello|good|great|thanks|yes|yeah|listen|first|finally|and now|ok so|right then|nice|cool|excuse me|sorry}'
filler: '{um|uh|er|erm|uhh|umm|hmm|like|you know|ah|eh|let''s see|kind of|basically|i guess|sort of|mm}'
ask: '{please|please|please|kindly|could you|can you|would you|will you|could you please|can you please|would you kindly|i want you to|i need you to|i''d like you to|i would like you to|go ahead and|just|let''s|try to|you should|you can|you need to|be so kind as to|do me a favour and|would you be able to|is it possible to|we need to|if you can ,|when you get a chance ,|when you''re ready ,|if you don''t mind ,|if it''s not too much trouble ,|why don''t you|how about you|do you think you could|i was wondering if you could|time to|your job is to|make sure to|don''t forget to|be sure to|remember to|carefully|gently|slowly|quickly|may i ask you to|it would be great if you could|i''d appreciate it if you would|can we|be a dear and|help me and}'
thanks: '{please|please|please|for me|thanks|thank you|for me please|if you can|if you would|now|right now|right away|okay|will you|would you|if you don''t mind|when you can|cheers|if possible|carefully|gently|slowly|real quick|thanks a lot|next|as well|too|instead|yeah|that''s all|at once|when you have a moment}'
oops: '{no|no|no wait|wait|sorry|i mean|i mean|sorry i mean|no sorry|actually|or rather|no i meant|make that|scratch that|oops|rather|no no|wait no|actually no|correction|um no|er i mean|hang on|sorry i meant|no actually|no make it|actually make that|strike that|i meant}'
wants: '{goes|goes|should go|should be|belongs|needs to go|needs to be|must go|has to go|must be|is to go|should end up|ought to be|should sit|moves|can go|will go|should be placed|should be moved|is going|gets moved|is to be placed|needs moving|wants to be|has to be|gets put|would be better|would look good|is wanted|is needed|needs putting|ends up|sits best|could go|might as well go|is meant to be|is supposed to go|needs to come|can live|should rest|is headed}'

move:
  - $put <S> <P>
  - $put <S> <P>
  - $put <S> <P>
  - $put <S> <P>
  - $put <S> [over|down] <P>
  - '$grab <S> {and|and|, and|, then|and then|,|.|. then|. now} $put $it <P>'
  - '$grab <S> {and|and|, and|, then|and then|,|.|. then} $put $it <P>'
  - '{<S> <P>|<S> [,|:] <P>}'
  - '<S> $wants <P>'
  - '{<P> [,] $put <S>|<P> {goes|should go|should be|belongs|i want|i need|is where i want|is where you put|is the place for|,|:} <S>|<P> is where <S> $wants|<P> , that''s where <S> {goes|belongs}}'
  - '{{i think|i reckon|maybe|perhaps|i guess|ideally|in the end|this time|next up} [,] <S> $wants <P>|<S> {is|looks} {in the way|in the wrong place|misplaced|too far away|wrong there} {,|.|, so} {$put it|it $wants} <P>|the {goal|idea|plan|task|aim} is {to have|to get|for} <S> [to be] <P>|{the place|the spot|the new home|the destination} for <S> is <P>|<S> {->|to|to go|over|needed|wanted} <P>|<P> with <S>}'
  - '{i want|i need|i''d like|i would like|let''s have|can i have|we need|could i get|make sure|i''d love|have|can we get|we want} <S> [to be|to go|placed|moved|put|to end up|sitting] <P>'
  - '{$put <S> {so that|so|such that|until} {it is|it''s|it sits|it ends up|it rests|it lies} <P>|<S> [,] $put $it <P>|$put <P> [,] <S>}'
  - '{{see|you see|do you see|look at|there is|there''s|you know} <S> {?|.|,} $put $it <P>|{would you mind|mind|how about|try|what about} {putting|moving|placing|setting} <S> <P>|{as for|about|regarding} <S> , {$put $it|it $wants} <P>|<S> , {i want it|it $wants|that $wants|i''d like it} <P>}'
  - $put <S> <P>
  - $put <S> <P>
  - '<S> [,] <P>'
  - '<P> [,] {$put|$put|please $put|i''d like you to $put|you can $put|could you $put|we''ll have|let''s $put|go ahead and $put|sits|comes|we want|you should $put|} <S>'
  - $roundabout
  - $roundabout
roundabout:
  - '{is there any chance you could|any chance you can|i wonder if you might|might i ask you to|may i trouble you to|would it be too much to|i''d be grateful if you could|do you reckon you could|see if you can|have a go and|it would help if you could|all you have to do is|what i want is for you to|your next task is to|the next step is to|now would be a good time to|be a pal and|you''ll want to|feel free to|i''m asking you to|you are to|step two is to} $put <S> <P>'
  - '{any chance of|do you mind|would you be okay with|fancy|how do you feel about|start by|finish by|begin with|continue by|thanks in advance for|i could use help|help me with|no harm in|i suggest|keep going by|we''ll be} {putting|moving|placing|setting|getting|sticking|shifting|bringing|dropping|laying} <S> <P>'
  - '{it would be {nice|great|good|best|better|helpful}|i''d prefer it|i''d be happy|it''d be ideal} if <S> {were|was|went|could go|ended up|sat|could be} <P>'
  - '{see to it that|ensure|ensure that|make it so|arrange for it that|make certain|i want to see that|let''s make sure|fix it so|set things up so} <S> {is|ends up|goes|sits|lands|gets|is placed|winds up} <P>'
  - '{can|could|shall|may|might|would} <S> {go|be put|be moved|be placed|be set|come|sit} <P>'
  - '{let|have|make|get|let''s get|let''s see|i want to see|i''d rather have|i''d prefer|we''d like|i''m after|gimme|i''ll take|i wanna see|i fancy} <S> [sit|go|rest|lie|stand|end up|come to rest|over|set down|parked|positioned|dropped] <P>'
  - '{where|the place|the spot} {i want|i need|i''d like|to put|you should put} <S> is <P>'
  - '{it''s|it is} <S> [that] {i want|i need|that goes|you should put|i''d like moved} <P>'
  - '{what|the thing|the one|the object} {i want|that goes|to put|that belongs|i need|that should go|you should put} <P> is <S>'
  - '{object|item|source|pick|target|move|what} : <S> {,|.|;} {destination|place|to|goal|where|location|drop} [:] <P>'
  - '{you know|remember|you''ve got|notice|check out|spot|have you found|got|that thing ,|first find|go over to|start with|next is|now for|then there''s|we still have} <S> {?|.|,} {$put $it|$put $it|it $wants|that one $wants|i want it|let''s have it|please $put it|can you $put it} <P>'
  - '$grab <S> [up] {and|,|, then} {carry|bring|take|move|swing|lift} it [over|across] {and|,|, then} {set it down|put it down|lower it|drop it|release it|let go|leave it|place it} <P>'
  - '{after|once|when} {picking up|you pick up|you have|you''ve grabbed|grabbing|lifting} <S> [,] $put it <P>'
  - '{with|using} <S> [,] {go|put it|aim for|head|finish|end} <P>'
  - '<P> {would be a good place for|is a good spot for|is the right spot for|there is room for|there''s space for|we need|there should be|i''d love to see|is home for|shall be} <S>'
  - '$put it <P> {,|, i mean|.} <S> [that is|i mean]'
  - '{remove|take|lift|get} <S> {from where it is|from there|off the table|from its spot|out of there|out of the way} {and|,|and then} $put it <P>'
  - '<S> {isn''t|is not|should not be|doesn''t belong} {there|where i want it|in the right place|here} {,|.|;} {$put it|it $wants} <P>'
  - '{why not|why don''t we|couldn''t you|can''t you|won''t you|wouldn''t you like to|shouldn''t we|don''t hesitate to|do not fail to|never mind that , just|no , no ,|no ,} $put <S> <P>'
shift:
  - $shove <S> <P>
  - $shove <S> <P>
  - $shove <S> [over] <P>
  - '{<S> [,] <P>|<P> [,] $shove <S>|<S> {goes|moves|should move|needs to move|should go|needs to be|should be|has to come|must shift|needs shifting|needs nudging|comes|slides|wants moving|could move} <P>|<P> {with|for|,} <S>}'
  - '{$grab <S> {and|,|then} $shove it <P>|{i want|i need|i''d like} <S> [moved|shifted|to move|to go] <P>|<S> , $shove it <P>|{would you mind|try|how about} {moving|sliding|shifting|nudging} <S> <P>}'
  - '{<S> {is too far over|is a bit off|is not quite right|is in the way} {,|.} $shove it <P>|{can|could} <S> {come|go|move|be moved} <P>|{offset|adjust|reposition|walk|ease|inch|edge|tap|knock|roll|jog|step|advance|draw|send|tug} <S> <P>|{make|have|let} <S> {move|go|slide|travel} <P>}'
stack: '{<A> {at the bottom|underneath|as the base} [,|and] <S> on top|{use|with} <A> as {the|a} base {for|, then add|and add} <S>|<S> {on|on top of|over|atop} <A>|{stack|pile|balance|perch|mount|stack} <S> {on|on top of|onto|atop|upon|over} <A>|{cover|top|cap|crown} <A> with <S>|$put <S> on <A>|$grab <S> and stack it {on|on top of|onto} <A>|{make|build} a {tower|stack} with <S> on [top of] <A>|<A> {with|gets|should have} <S> on {top|top of it|it}|{take|find} <A> and {put|stack|place} <S> on {top|top of it|it}}'
fill: '{{fill|load} <A> with <S>|{insert|load|drop|dump|stow|store|pack|toss|tuck|stash|add|return|file|feed} <S> {in|into|inside|to} <A>|$put <S> away in <A>|<A> {gets|needs|takes|should hold|should contain|should have|receives} <S> [in it]|{find|see|look at} <A> {and|,|?|.} $put <S> {in it|inside|into it|in there|inside it}}'
anchor_first: '{find|see|look at|locate|go to|you see|there is|using|starting from} <A> {and|,|?|.|, then} $put <S> <P>'
pick: '{{give me|hand me|pass me|bring me|fetch me|can i have|i''ll take} <S>|{take|get|lift} <S> {into your gripper|in your hand|into the air|off the ground}|<S> {needs|wants} {picking up|lifting}|<S> {should be|is to be|has to be} {picked up|lifted|grabbed}|{get a grip on|close your fingers on|get your gripper on|try picking up|mind lifting|i want you holding} <S>|$lift <S>|$lift <S>|$lift <S>|$lift <S>|$lift <S>|$lift <S> [off the table|from the table|and hold it|and wait|and keep hold of it|up]|{pick|lift|hold} <S> up|<S> , {pick it up|grab it|lift it|take it}|{i want|i need} <S> {picked up|lifted}|{there is|there''s|look for|find|you will see} <S> {.|,|and} {pick it up|grab it|take that one|pick that one up|pick up that block}|the {one|block|object} {to pick up|i want|you need|to grab} is <S>}'
no_place: '{{put|move|place|shift|set|slide|stack|relocate} <S> [somewhere|over|somewhere else|over there|there|here|away|to|next to|to the|on|in the|near|a bit|5 cm|next to it|on that]|<S>}'
unclear_place:
  - $no_place
  - $no_place
  - '$put <S> {under|underneath|beneath|far from|far away from|opposite|across from|anywhere but on|out of reach of|away from} <X>'
  - '$put <S> {{in|at|to} {the|a|one|that|the nearest|the other} corner|{on|at|to|by} {the|an|that|the other} {edge|side}|on the floor|off the table|in the air|out of the way|aside|where it was|in its place}'
  - '$shove <S> {[by] {2|3|5|10|25|four|7.5} $ways.left|[by] {2|4|6|15|three|50} $ways.right|{3|5|20} $ways.back|$ways.front by {2|8|30}|minus {2|5|10} {cm|mm|inches} {$ways.left|$ways.right|$ways.back}|{5|12|30} {cm|mm|inches} [sideways|across|over|along|diagonally]}'
never: '{don''t|don''t|do not|do not|never|dont|please don''t|you shouldn''t|you must not|you should not|i don''t want you to|no need to|there is no need to|don''t ever|you mustn''t|make sure you don''t|better not|let''s not|try not to|you don''t need to|under no circumstances|be careful not to|i''d rather you didn''t|you are not to|i forbid you to|i told you not to|do n''t|you can''t|on no account|i didn''t say|whatever you do , don''t|don''t you dare|i never asked you to|you may not|remember not to}'
negated:
  - $never $put <S> <P>
  - $never $put <S> <P>
  - $never {$lift|touch|move} <S>
  - '{<S> {should not|shouldn''t|must not|doesn''t|does not|can''t|cannot|is not to|should never|mustn''t|won''t} {go|be|belong|be moved|be placed} <P>|{i don''t want|i do not need|we don''t want} <S> <P>|{avoid|stop|refrain from|quit|forget about|hold off on|skip|cancel|don''t bother|no} {putting|moving|placing} <S> <P>}'
  - '{i {don''t|do not} think|there''s no reason|it is not true that|i doubt|no way|nobody said} <S> {should go|belongs|needs to be|has to go} <P>'
  - '{{it would be a mistake|it''s a bad idea|it is forbidden|it''s not necessary|there''s no point trying|you are not allowed|you''re not supposed|i don''t need you|nobody asked you|i''m not telling you|it is unsafe|i''d hate for you|you have no permission|i''m asking you not|take care not|promise not|i would prefer you not} to $put <S> <P>|{do not|don''t} {let|have|allow} <S> {go|end up|be|get} <P>|$put <S> {not|nowhere|never} <P>|<S> {not|never} <P>|$put {nothing|no block|none of them|neither} <P>|<S> {needn''t|need not|doesn''t have to|doesn''t need to|isn''t supposed to|is not meant to|had better not|shall not|may not|ought not to} {move|be touched|be picked up|go <P>|end up <P>|be moved <P>}|{keep|get} <S> {out of|away from|off} there}'
  - '{{leave|keep} <S> {alone|where it is|be|in place|as it is|untouched|still|put|right there}|<S> {stays|should stay|must remain|can stay} [put|where it is|there]|{hands off|ignore|forget|not|stay away from|never mind} <S>|$put <S> <P> {, no wait , don''t|, actually never mind|, no cancel that|, actually don''t|, no forget it|, on second thought leave it|, just kidding|, wait no stop}|<P> , $never $put <S>|$put <S> anywhere {but|except} <P>}'
other:
  - '{where is|where''s|what colour is|how big is|can you see|do you see|what is|what''s next to|is there|how heavy is|who moved|why did you move|did you move|tell me about|describe|how far is|what''s under|have you seen|do you like|point at|count|which one is|look at|show me|how tall is|what happened to} <S> [?]'
  - '{is|was|why is|isn''t|who put|did you put|when did you put|have you put|why did you place|does anyone know if|what if i put|should i put|what would happen if you put|would it fit if i put|did i leave|is it true that|check whether|tell me if} <S> <P> [?]'
  - '{i like|i love|i bought|i hate|i lost|my friend has|we ordered|i dropped|she painted|nice job with|thanks for moving|i already moved|i can see|that is|this is|i was looking at|somebody took|i used to own} <S> [yesterday|earlier|a lot|today|last week]'
  - '{{i put|i moved|i placed|he put|she left|they set|i already put|yesterday i put|you put|someone placed|i will put|i''m going to put|thanks for putting|i saw|i found|i noticed|my colleague moved|we used to keep|i''ll move} <S> <P>|<S> {is|was|looks nice|is already|used to be|fell|looks good|was sitting} <P>}'
  - '{i wonder {if|whether|why}|do you know {if|whether}|can you tell me {if|whether}|i can''t remember if|it seems|apparently|funny that|i''m glad|it''s odd that|she said|the manual says|last time|yesterday|earlier|look ,|oh , i see|i thought} <S> {is|was|had been|sits|went|ended up|got put} <P>'
  - '{{have|did} you {seen|see|notice|find|drop|lose} <S>|{whose|how old|how much|what|what shape|how wide} is <S>|{tomorrow|later|next week|some day} {we|i} {will|might} {move|put} <S> <P>|<S> {looked better|was nicer|used to sit|has been|had fallen|rolled|got stuck} <P>|{sorry about|thanks for|good job on|too bad about|shame about|what about|how about} <S>}'
  - '{{i|we|they|my boss|the team|someone|my dog} {had|need|wanted|forgot|enjoyed|missed|should get|talked about|finished} {lunch|a meeting|the bus|some tea|a holiday|the report|the football|a nap|new shoes|that film} [today|again|this morning|on monday]|{what|how|why|when|where|who} {is|was|are|were} {that noise|the exit|your battery|dinner|the manager|we going|the capital of france|you doing|the score|the printer}|{it''s|that''s|this is|you are|the weather is|my coffee is} [so|very|not|pretty] {hot|funny|boring|amazing|slow|late|loud|clever|cold|wrong}}'
  - '<S> {is pretty|looks nice|is my favourite|is dirty|was expensive|seems heavy|is broken|is new|belongs to my sister|smells odd|is a nice colour|reminds me of home|looks great there|is fine}'
  - '{rotate|turn|flip|spin|paint|open|close|wash|clean|shake|cut|break|eat|pour|squeeze|crush|weigh|tilt|inspect|unscrew|throw away|get rid of|wipe|smash|photograph|measure|tip over|knock over|destroy|empty} <S> [over|around|by 90 degrees|a bit|clockwise|upside down]'
  - '{hello|hi there|good morning|good evening|thanks|thank you very much|how are you|what time is it|what''s the weather like|tell me a joke|who are you|what can you do|never mind|nice work|well done|that''s great|goodbye|see you later|i''m hungry|let''s get lunch|sing a song|what is your name|is anybody there|testing one two three|hmm|yes|no|ok|maybe|help|wait a second|hold on|i need a coffee|it is cold in here|play some music|turn on the lights|call my mother|set a timer for 5 minutes|put the kettle on|move on|take a break|pick a number|get lost|that''s right|nothing left to do|take care|keep up the good work|place an order for pizza|what is two plus two|the meeting moved to friday|i left my keys in the car|put on some jazz|are you a robot|make me a sandwich|do a dance|blah blah|lorem ipsum dolor|did you watch the game last night|the train was late again|my back hurts|we are on top of things|take your time|it''s going to rain tomorrow|what a lovely day|i have no idea|left|on top|5 cm|the|undo that|do it again|go home|shut down|open the door|book a table for two|drop it|how many blocks are there|what do you see}'
several:
  - '{{rotate|turn|flip|spin|tilt|wash|open|shake} <S> [over|around|90 degrees|by 45 degrees|upside down] {and|, then|and then} $put it <P>|$put <S> <P> {and|, then|and then} {rotate it|turn it over|flip it|spin it 90 degrees|put it back|do the same with <X>|pick up <X>|$lift <X>}|$put <S> <P> {if|unless|only if|provided|as long as} {it is heavy|it''s clean|it is broken|it is red|i say so|nobody is looking|it is empty}}'
  - '$put <S> <P> {and|, and|then|, then|and then|. then|. after that|, next|and also|;|, afterwards|. also|before you} [$put] <X> <Q>'
  - '$put <S> {and|and|as well as|together with|plus|along with|and also} <X> <P>'
  - '$put {all|all the|all of the|both|both of the|the two|the three|every one of the|each of the|two|three|the|the rest of the|all the other} [red|blue|green|small|yellow] {blocks|cubes|objects|things|cups|tools|bowls|items} <P>'
  - '{$put {everything|every block|each block|each cube|every object|them all|the rest|all of them} <P>|{swap|exchange|switch|interchange} <S> {and|with|for} <X>|$lift <S> and <X>|{after|before|once|when} you {put|move|place} <S> <P> , $put <X> <Q>|if <X> is <Q> , [then] $put <S> <P>|$put <S> <P> {if|unless|only if} <X> is <Q>}'
  - '{{sort|stack|line up|arrange|group|tidy|clear|gather|order} {the blocks|everything|all the cubes|the table|the objects} [by colour|by size|in a row|in a circle]|{build|make} a {tower|pyramid|row|square|circle|line} [of blocks|with the cubes]}'
second_thoughts: '{$put <S> <Q> [,] $oops [,] [$put it] <P>|$put <S> <Q> [,] $oops [,] <P>|$put <S> <P> [,] not <Q>|$put <X> <P> , $oops $put <S> [there|instead]}'
stray: '{really|simply|maybe|perhaps|definitely|quickly|nicely|honestly|literally|obviously|mate|buddy|friend|dear|sir|boss|buddy|darn|bloody|kinda|alright|anyway|again|finally|today|asap|pronto|softly|safely|properly|precisely|promptly|swiftly|delicately|totally|surely|naturally|somehow|also|ahem|oh|ooh|hm|huh|yo|pls|plz|thx|lol|ta|dude|man|okey|righto|well|so|sorta|hopefully|ideally|preferably|eventually|first|straightaway|briskly|steadily|cautiously}'
remark: '{here''s the next one|one more thing|that was good|we are nearly done|new plan|let me think|i changed my mind|quick job for you|it''s a bit crowded|pay attention|sorry to bother you|this is easy|no rush|no problem|don''t worry|that''s not right|we''re running late|look closely|last one|time to tidy}'
reason: '{so i can reach it|to make some room|because it is in the way|and then we''re done|that would be great|so it looks tidy|like before|and be careful|no rush|if that''s not a problem|and don''t drop it|where it belongs|and that''s it|and leave it there|and let go|and stop there|is that okay|got it}'
aside: '{and leave <X> alone|, don''t touch <X>|without moving <X>|but don''t move <X>|, not <X>|and leave <X> where it is|without touching <X>|, mind <X>|, ignore <X>|without hitting <X>}'
aside_first: '{leave <X> alone and|don''t touch <X> , just|ignore <X> and|not <X> ,|forget <X> ,|instead of <X> ,|don''t move <X> ,|<X> stays ,|never mind <X> ,}'

# Noun phrases
generic: '{one|one|one|thing|object|object|item|thingy}'
that_is: '{||||that is|that is|is|that''s|which is|sitting|lying|located|positioned|that sits|that lies|placed|standing|currently|that is currently|resting}'
rel_that_is: '{that is|that is|that''s|that''s|which is|sitting|lying|located|that sits|that lies|standing|that is currently|currently|resting|which sits|that you see|that stands}'
among: '{{of|among|out of|from|between} [all] the [two|three|four] <N> ,|{there are|you will see|we have|i see} {two|three|some|several|a few|2|3} <N> [on the table|here] {.|,}|{find|look at|locate|see} the [two|three] <N> {.|,|and}}'
numbered: '{<noun> <number>|<noun> <number>|<noun> <number>|<number>|<number>|number <number>|<noun> number <number>|<noun> #<number>|#<number>|the <number> <noun>|the <number>|the number <number> <noun>|<noun> no. <number>|the <noun> {numbered|marked|labelled|labeled|with the number|with a|that says|showing|with number} <number>|the {<noun>|one} with <number> on it|<noun> num <number>}'
coloured_after: '{that is|that''s|which is|in|coloured|colored|painted}'
is_not: '{that is not|that isn''t|that''s not|which is not|which isn''t|that is anything but|other than the|not|that is not coloured|that ain''t|of any colour but|that is no}'
is_not_there: '{that is not|that isn''t|that''s not|which is not|which isn''t|not|that is not currently|not yet|that isn''t sitting}'
tower: '{tower|tower|stack|stack|pile|stack of blocks|two block tower|two story tower}'
top_of: '{the top {block|one|piece|cube} {of|from|on|in|off}|the {block|one} on top of|the top of|the upper block of}'
# Nothing in a scene settles these, so they single out no object.
unknowable: '{highest numbered|lowest numbered|biggest numbered|odd numbered|even numbered|heaviest|lightest|newest|oldest|best|usual|same|correct|prettiest}'
nth: ['{first|1st}', '{second|second|2nd}', '{third|third|3rd}', '{fourth|fourth|4th}', '{fifth|5th}', '{sixth|6th}']
# For each key: [before the noun, after the noun, "n-th from ..."].
keys:
  left: ['{leftmost|leftmost|left most|left|far left|left hand|westernmost|furthest left|most left|western|westmost}', '{on the left|on the far left|to the left|to your right|furthest left|{furthest|farthest|most} to the left|on my left|at the left end|on the left [hand] side|on your right|{furthest|farthest} to your right|{closest to|nearest|nearest to} the left {edge|side}|at the far left|all the way to the left|{furthest|farthest} west|first from the left|on the left of the table}', '{from the left|from the left|from left|counting from the left|from my left|from the left end|from your right|from left to right}']
  right: ['{rightmost|rightmost|right most|right|far right|right hand|easternmost|furthest right|most right|eastern|eastmost}', '{on the right|on the far right|to the right|to your left|furthest right|{furthest|farthest|most} to the right|on my right|at the right end|on the right [hand] side|on your left|{furthest|farthest} to your left|{closest to|nearest|nearest to} the right {edge|side}|at the far right|all the way to the right|{furthest|farthest} east|last from the left|on the right of the table}', '{from the right|from the right|from right|counting from the right|from my right|from the right end|from your left|from right to left}']
  front: ['{nearest|closest|front|frontmost|bottom|bottommost|bottom most|near|southernmost|lower|nearer|closer|foremost|lowest|southmost}', '{{closest|nearest|closer|close|nearer} to me|nearest me|near me|{at|in} the front|in front|at the bottom|{furthest|farthest} [away] from {you|the robot|the arm}|on my side|{closest|nearest} to the {front|bottom|near} [edge]|furthest {south|forward|down}|in front of me|by me}', '{from the front|from the bottom|from me|from my side|from the near edge}']
  back: ['{farthest|furthest|back|rearmost|backmost|top|topmost|top most|far|northernmost|upper|rear|uppermost|most distant|northmost|furthest away|farthest away}', '{{furthest|farthest|further|far} [away] from me|{at|in} the {back|rear}|at the top|{closest|nearest|closer|close} to {you|you|the robot|the arm|your side}|nearest you|near you|on your side|{closest|nearest} to the {back|top|far} edge|{furthest|farthest} {north|back|away|up}|on the far side|in front of you}', '{from the back|from the top|from you|from the far edge|from the rear}']
  front_left: ['{bottom left|front left|lower left|near left|southwest}', '{in|at|near|closest to|nearest|on} the {bottom left|front left|lower left|near left|southwest} [corner]']
  front_right: ['{bottom right|front right|lower right|near right|southeast}', '{in|at|near|closest to|nearest|on} the {bottom right|front right|lower right|near right|southeast} [corner]']
  back_left: ['{top left|back left|upper left|far left corner|northwest|rear left}', '{in|at|near|closest to|nearest|on} the {{top left|back left|upper left|northwest|rear left} [corner]|far left corner}']
  back_right: ['{top right|back right|upper right|far right corner|northeast|rear right}', '{in|at|near|closest to|nearest|on} the {{top right|back right|upper right|northeast|rear right} [corner]|far right corner}']
  big: ['{largest|biggest|largest|biggest|big|large|bigger|larger|huge|bulkiest|giant|fattest|most massive}', '{that is|that''s|which is} {the biggest|largest|the largest|bigger|bigger than the others|big|not small|not the small one|not the little one}']
  small: ['{smallest|smallest|tiniest|small|little|smaller|tiny|littlest|mini|wee|least large}', '{that is|that''s|which is} {the smallest|smallest|smaller|smaller than the rest|small|not big|not the big one|not large}']
  tall: ['{tallest|tall|taller}', '{that is|that''s} {tallest|the tallest}']
  short: ['{shortest|short|shorter|flattest|flat|thinnest}', '{that is|that''s} {shortest|the shortest}']
  long: ['{longest|long|longer|widest}', '{that is|that''s} {longest|the longest}']
  high: ['{highest|top|topmost|uppermost}', '{on top of the {stack|tower|pile}|at the top of the {stack|tower|pile}|that is highest up|on top}']
  centre: ['{most central|central|centermost}', '{{closest to|nearest|nearest to|near} the {centre|center|middle} [of the table]|in the {centre|center|middle} of the {table|board}}']
  outer: ['{outermost|outer}', '{furthest|farthest} from the {centre|center|middle}']
  lonely: ['{most isolated|loneliest}', '{furthest|farthest} from {the others|everything else|the rest|all the others}']
  middle: ['{middle|middle|center|centre}', '{in the middle|in the center|in the middle of the others}']
  near_mark: ['{nearest|closest}', '{closest to|closest to|nearest|nearest to|nearest to|closer to|that is closest to|that''s nearest|which is nearest to} <M>']
  far_mark: ['{farthest|furthest}', '[that is|that''s] {furthest|farthest|further|most distant} [away] from <M>']
  near_source: ['', '{closest to|nearest|nearest to} it']
  far_source: ['', '{furthest|farthest} [away] from it']
of_row: '{in|of|from|on|along}'
groups:
  alone: ['{lone|single|isolated|solitary|lonely}', '{by itself|on its own|that is alone|standing alone|all alone|that is by itself}']
  stacked: ['stacked', '{that is stacked|on the stack|on the tower|from the top of the tower|sitting on another}']
  covered: ['covered', '{at the bottom of the {stack|tower|pile}|with something on it|at the base of the tower}']
  clear: ['{empty|empty|uncovered|free|unoccupied}', '{with nothing {on|in} it|that is empty|that has nothing {on top|inside}}']
  paired: ['', '{in the pair|of the pair|from the group of two}']
  clustered: ['', '{in the {cluster|group|bunch}|from the {cluster|group}}']
  back_line1: ['', '$of_row the {top|top|back|far|upper|topmost|rear|farthest|uppermost} {row|row|line}']
  front_line1: ['', '$of_row the {bottom|bottom|front|near|lower|bottommost|nearest|lowest} {row|row|line}']
  left_line1: ['', '$of_row the {left|leftmost|first|left hand} column']
  right_line1: ['', '$of_row the {right|rightmost|last|right hand} column']
  back_line2: ['', '$of_row the {second row|second row from the top|middle row|second row from the back|2nd row}']
  front_line2: ['', '$of_row the second row from the {bottom|front}']
  left_line2: ['', '$of_row the {second column|second column from the left|middle column}']
  right_line2: ['', '$of_row the second column from the right']
  back_line3: ['', '$of_row the third row [from the top]']
  left_line3: ['', '$of_row the third column [from the left]']
  in_row: ['', '$of_row {the|the|a} {row|row|line}']
  in_column: ['', '$of_row {the|a} column']

# Relations, for naming an object and for placing one. Each is followed by the other object.
sides:
  left: '{left of|left of|to the left of|to the left of|to the left of|on the left of|on the left side of|to the left side of|at the left of|west of|to the west of|on the left hand side of|left from|to your right of|on the west side of|leftward of|to my left of|on your right of|to the left hand side of|on the left from|at the left side of|off to the left of|over to the left of|to the left next to|left next to|on the left beside}'
  right: '{right of|right of|to the right of|to the right of|to the right of|on the right of|on the right side of|to the right side of|at the right of|east of|to the east of|on the right hand side of|right from|to your left of|on the east side of|rightward of|to my right of|on your left of|to the right hand side of|on the right from|at the right side of|off to the right of|over to the right of|to the right next to|on the right beside}'
  front: '{in front of|in front of|in front of|in front of|below|below|south of|to the south of|on the near side of|at the front of|on my side of|before|to the front of|this side of|on the front side of|infront of|nearer to me than|down from|between me and|towards me from|closer to me than|on the operator''s side of|in the front of|ahead of|on the side nearest me of|out in front of}'
  back: '{behind|behind|behind|behind|above|above|north of|to the north of|on the far side of|at the back of|in back of|beyond|on your side of|to the rear of|past|to the back of|on the back side of|further from me than|up from|back of|on the other side of|at the rear of|farther back than|between you and|round the back of|on the robot''s side of|in behind}'
  front_left: '{[diagonally] {in front|below|down} and [to the] left of|[to the] {southwest|south west|front left|lower left|bottom left} of|[to the] left {of and|and} {in front of|below}|at the {front left|bottom left|lower left} corner of}'
  front_right: '{[diagonally] {in front|below|down} and [to the] right of|[to the] {southeast|south east|front right|lower right|bottom right} of|[to the] right {of and|and} {in front of|below}|at the {front right|bottom right|lower right} corner of}'
  back_left: '{[diagonally] {behind|above|up} and [to the] left of|[to the] {northwest|north west|back left|upper left|top left} of|[to the] left {of and|and} {behind|above}|at the {back left|top left|upper left} corner of}'
  back_right: '{[diagonally] {behind|above|up} and [to the] right of|[to the] {northeast|north east|back right|upper right|top right} of|[to the] right {of and|and} {behind|above}|at the {back right|top right|upper right} corner of}'
  'on': '{on|on|on top of|on top of|on top of|atop|upon|on the top of|ontop of}'
  in: '{in|in|inside|inside of|within}'
  under: '{under|underneath|beneath}'
  near: '{next to|next to|next to|beside|beside|by|adjacent to|alongside|right next to|right beside|at the side of|touching|against|up against|side by side with|right by|along side|neighbouring|next door to|flush with|snug against|close beside|to the side of|on either side of|on any side of|nextto|so it touches|adjoining}'
  row: '{in the same row as|in the row of|level with|horizontally in line with}'
  column: '{in the same column as|in the column of|vertically in line with|vertically aligned with}'
between: '{between|between|between|in between|halfway between|midway between|in the middle of|in the gap between|in the space between|right between|centred between|equidistant from|inbetween|in the middle between|sandwiched between|right in the middle of|at the midpoint of|at the midpoint between|half way between|centered between|smack between|in amongst}'
exactly: '{||||||just|directly|immediately|right|exactly|straight|somewhere|neatly|squarely}'
nearby: '{near|near|near|close to|near to|nearby|somewhere near|in the vicinity of|not far from|around|over by|over near|close by|somewhere around|fairly close to|in the neighbourhood of|in the area of|somewhere by|near enough to|pretty close to|within reach of|somewhere close to|in proximity to}'
onto: '{$sides.on|$sides.on|$sides.on|onto|on to|so it is stacked on|stacked on|up on|up onto|down on|over onto}'
into: '{in|in|in|into|into|into|inside|inside of|to|in to|within|down into|in the middle of|in the centre of|over to|at the bottom of}'
its_side:
  left: '{to|on|at} <A> ''s left [side]'
  right: '{to|on|at} <A> ''s right [side]'
after_anchor:
  left: '{on the left|on its left|to its left|left side|to the left|on the left side|left of it}'
  right: '{on the right|on its right|to its right|right side|to the right|on the right side|right of it}'
  front: '{in front|on the near side|in front of it|on my side|at the front}'
  back: '{behind it|on the far side|at the back|on your side}'
gap: '{with a gap of <D>|leaving <D> [between them|of space|of room|in between]|<D> {away|apart|from it|away from it|off}|with <D> {between them|of clearance|of space|to spare|gap}|at a distance of <D>|by <D>|with a <D> gap|leaving a <D> gap|and leave <D> between them|with <D> in between|separated by <D>|spaced <D> apart|with a space of <D>|offset by <D>|at <D>|with <D> separating them|but <D> away|gap <D>|<D> gap|keeping <D> clear}'
# "Forward" is listed both ways: people differ, so the robot should ask.
ways:
  left: '{left|left|to the left|to the left|leftwards|leftward|west|to my left|to your right|towards the left|further left|over to the left|westward|more to the left|toward your right}'
  right: '{right|right|to the right|to the right|rightwards|rightward|east|to my right|to your left|towards the right|further right|over to the right|eastward|more to the right|toward your left}'
  front: '{towards me|towards me|toward me|closer to me|nearer to me|nearer|closer|down|south|to the front|towards the front|away from you|downwards|in my direction|this way|my way|forward|towards the operator|away from the robot|away from yourself|forwards|further from you}'
  back: '{away from me|away from me|back|backwards|backward|up|north|to the back|towards the back|towards you|toward you|further away|upwards|further from me|closer to you|towards yourself|further back|toward the robot|away|farther away from me|to the rear|forward|forwards}'
  front_left: '{diagonally {down and left|to the front left|towards me and to the left}|southwest}'
  front_right: '{diagonally {down and right|to the front right|towards me and to the right}|southeast}'
  back_left: '{diagonally {up and left|to the back left|away from me and to the left}|northwest}'
  back_right: '{diagonally {up and right|to the back right|away from me and to the right}|northeast}'
a_bit: '{a bit|a little|slightly|a little bit|a touch|a tad|just a bit|a smidge|a hair|a tiny bit}'
about: '{||||||||about|exactly|around|roughly|precisely|just|approximately|another|some}'
of_table: '{|||of the table|of the table|of the board|of the workspace|of the desk|of the surface|of the work area|of the tabletop}'
at: '{in|in|to|to|at|into|on|over to|near|by|towards|right in}'
edges:
  left: '{the left|the left|the left hand|the west|my left|your right|the western|the far left}'
  right: '{the right|the right|the right hand|the east|my right|your left|the eastern|the far right}'
  front: '{the front|the front|the near|the bottom|the south|my|the nearest|the lower|the closest}'
  back: '{the back|the far|the far|the top|the north|your|the rear|the upper|the farthest}'
regions:
  left: '{on the left|on my left|over on the left|somewhere on the left|on your right}'
  right: '{on the right|on my right|over on the right|somewhere on the right|on your left}'
  front: '{at the front|near me|close to me|in front of me|next to me|up front|by me}'
  back: '{at the back|near you|close to you|in front of you|next to you|in the back|far from me}'
corners:
  front_left: '{the {front|near|bottom|lower|nearest|closest} left [hand] corner|the {southwest|south west|left front|left near} corner|the {front|bottom|lower} left|the left corner {nearest|closest to|near} me|the corner {nearest|closest to} me on {the|my} left|my near left corner}'
  front_right: '{the {front|near|bottom|lower|nearest|closest} right [hand] corner|the {southeast|south east|right front|right near} corner|the {front|bottom|lower} right|the right corner {nearest|closest to|near} me|the corner {nearest|closest to} me on {the|my} right|my near right corner}'
  back_left: '{the {back|far|far|top|upper|rear|farthest} left [hand] corner|the {northwest|north west|left back|left rear} corner|the {back|top|upper} left|the left corner {furthest from me|nearest you|at the back}|the far corner on {the|my} left}'
  back_right: '{the {back|far|far|top|upper|rear|farthest} right [hand] corner|the {northeast|north east|right back|right rear} corner|the {back|top|upper} right|the right corner {furthest from me|nearest you|at the back}|the far corner on {the|my} right}'
middle: '{{in|in|to|to|at|into|right in|smack in|on} the [very|exact|dead] {middle|middle|centre|center} $of_table|dead {centre|center}|{in|at|to} the table ''s {centre|center|middle}|{centred|centered} on the table|{at|in} the {heart|midpoint|origin} of the table|{bang|slap bang|smack dab|dead} in the {middle|centre|center}|{middle|center|centre} [of the table|of table]|mid table|{to|at} {centre|center}}'
units:
  metric: '{cm|cm|cm|centimetres|centimeters|mm|mm|millimetres|millimeters|m|metres|inches|inches|inch|in|"|feet}'
  widths: '{block widths|block widths|block width|block lengths|widths|cube widths|block''s width|blocks width}'
  spaces: '{spaces|spaces|space|spots|places|blocks|steps|squares|positions}'
