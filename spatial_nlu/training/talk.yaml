# Model-written wordings of everything that an operator says, for the listener. The syntax is the phrasebook's.
# <A>, <B> and <C> name objects. <As> is plural, <Ai> indefinite, <Ak> a bare kind and <Ap> a pronoun.
# <R> is a relation. <S>, <M>, <D> and <N> are an aspect as superlative, comparative, adjective and noun.
# <P> is a place, <K> a whole command, <T> a "there", and <Q> an amount.
tell: '{tell me|can you tell me|could you tell me|do you know|i want to know|i wonder|let me know|i''d like to know|any idea|say|check|find out|can you see|remind me|i need to know|work out|please tell me|i was wondering|do you happen to know|show me|figure out}'
whether: '{$talk.tell {if|whether}|is it true that|would you say|do you think|am i right that|confirm that|verify that|can you confirm|is it the case that}'
is: '{is|is|is|''s}'
lying: '{sitting|lying|standing|resting|placed|located|positioned|currently|right now|now|still|directly|really|actually}'
here: '{on the table|on the table|here|in the scene|in front of you|in view|in total|altogether|on the desk|in the workspace|right now|at the moment|out there|around|in all}'
thing: '{object|thing|item|one}'
things: '{objects|things|items|stuff|ones}'
unit: '{cm|centimetres|centimeters|mm|millimetres|millimeters|inches|inches|metres|meters|feet|m|block widths}'
in_unit: '[[,] in $talk.unit] [exactly|roughly|||||]'
'no': '{no|no|nope|no no|not that one|wrong one|oops|sorry|wait|actually|that''s wrong|that''s the wrong one|no wait|my mistake|hang on|oh no|nah|wrong|not that|my bad|whoops|no sorry|wrong block|correction|hmm no|that''s not it|not quite}'
meant: '{i meant|i meant|i mean|i said|i wanted|i was talking about|it should have been|it should be|i asked for|make that|i was referring to|it was supposed to be|i intended|i want|it''s|it was meant to be|i had in mind|i meant to say|you should have taken}'
bit: '{a bit|a bit|a little|a little bit|slightly|a tad|a touch|just a bit|a tiny bit|a smidge|a hair|somewhat|a fraction|a lot|much|a good deal|just a little|some}'
move: '{move|step|action|one|change|thing|command|operation|instruction|placement}'
moves: '{moves|steps|actions|changes|things|commands|operations|instructions}'
few: '{two|two|three|2|3|four|4|5|five|couple of}'
times: '{twice|two times|three times|2 times|again|once more|one more time|4 times|too|as well}'
unmeant: '{don''t|don''t|do not|please don''t|never|no need to|you must not|i don''t want you to|there is no need to|no don''t|let''s not|you shouldn''t|better not|whatever you do don''t}'
revise: '{$talk.undo [that|it|the last move]|undo [that]|redo [that|it]|put {it|<X>} back|go back|do the same {with|for} <X>|do {it|that} again|repeat that|move it [any|a bit] {further|closer}|go {further|any further|home}|put it on the other side|nudge it <d>|start over|reset the table|put it down|resume|carry on}'
undo: '{undo|undo|undo|revert|reverse|take back|roll back|rewind|unwind|retract|back out|walk back|backtrack on|cancel out|unmake}'

relations:
  left: '{left of|to the left of|on the left of|on the left side of|west of|at the left of|on the left hand side of|leftward of}'
  right: '{right of|to the right of|on the right of|on the right side of|east of|at the right of|on the right hand side of}'
  front: '{in front of|in front of|before|south of|on the near side of|ahead of|on my side of|at the front of|below}'
  behind: '{behind|behind|in back of|at the back of|north of|on the far side of|beyond|past|to the rear of|above}'
  'on': '{on|on|on top of|atop|stacked on|upon|sitting on|resting on|balanced on|piled on|over|covering|stacked on top of|onto}'
  in: '{in|in|inside|inside of|within|contained in|into|sitting in|held in|kept in|completely inside}'
  under: '{under|underneath|beneath|supporting|holding up|at the bottom of|hidden under|covered by}'
  near: '{near|next to|beside|close to|by|adjacent to|alongside|near to|around|nearby|right next to|neighbouring}'
  touching: '{touching|touching|in contact with|against|up against|pressed against|flush with|connected to|bumping}'
  apart: '{apart from|separate from|clear of|disconnected from|not touching|separated from|away from|outside|outside of}'
  overlapping: '{overlapping|overlapping with|partly over|partially overlapping|intersecting|partly covering}'
directions:
  left: '{left|to the left|leftwards|west|to my left|towards the left|to your right|over to the left}'
  right: '{right|to the right|rightwards|east|to my right|towards the right|to your left|over to the right}'
  front: '{towards me|toward me|to the front|closer to me|south|down|nearer to me|this way|away from you|frontwards|lower}'
  behind: '{away from me|to the back|further back|backwards|north|up|towards you|closer to you|to the rear|higher}'
aspects:  # superlative, comparative, adjective, noun
  big: ['{biggest|largest|bulkiest|greatest|most massive}', '{bigger|larger|bulkier}', '{big|large}', '{size|size|dimensions|measurements|extent}']
  small: ['{smallest|tiniest|littlest|least big}', '{smaller|tinier|littler}', small]
  tall: ['{tallest|thickest}', '{taller|thicker}', '{tall|tall|high|thick}', '{height|height|thickness}']
  short: ['{shortest|flattest|least tall}', '{shorter|flatter}']
  wide: ['{widest|broadest|fattest}', '{wider|broader}', '{wide|wide|broad}', '{width|width|diameter|breadth}']
  narrow: ['{narrowest|thinnest|slimmest}', '{narrower|thinner|slimmer}', narrow]
  long: [longest, longer, '{long|long|deep}', '{length|length|depth}']
  left: ['{leftmost|furthest left|farthest to the left|most to the left|furthest to the left}', '{further left|more to the left|farther to the left}']
  right: ['{rightmost|furthest right|farthest to the right|most to the right|furthest to the right}', '{further right|more to the right|farther to the right}']
  front: ['{frontmost|furthest to the front|most in front|furthest forward}', '{further to the front|more in front}']
  back: ['{rearmost|furthest back|backmost|farthest to the back}', '{further back|more to the back}']
  high: ['{highest|topmost|highest up|uppermost|on top}', '{higher|higher up}']
  low: ['{lowest|bottommost|lowest down}', '{lower|lower down}']
distances:  # superlative, comparative, preposition
  near: ['{nearest|closest|most near}', '{nearer|closer}', '{to|to|to|}']
  far: ['{farthest|furthest|most distant|farthest away|furthest away}', '{farther|further|farther away|further away}', from]
options:
  first: '{first|1st|former}'
  second: '{second|2nd}'
  third: '{third|3rd}'
  last: '{last|latter|final}'

acts:
  command:
    - '[$ask] $put <Ap> <U>'
    - '[$ask] $put <Ap> <U>'
    - '[$ask] $put <Ap> <T>'
    - '[$ask] $put <X> <T> [too|as well|instead||]'
    - '[$ask] $put <X> <r> <Bp>'
    - '[$ask] $put <X> <r> <Bp>'
    - '[$ask] $put <Ap> <r> <Bp>'
    - '[$ask] $put {<X>|<Ap>} <q> {left of|right of|behind|in front of|from} <Bp>'
    - '[$ask] $put <X> between {<Bp> and <X>|<X> and <Bp>}'
    - '[$ask] $put <Ap> between <Bp> and <Cp>'
    - '[$ask] $put <X> {to|on|at} <Bs> {left|right|left side|right side|top}'
    - '[$ask] $lift <Ap> [up|again|up again|back up||]'
    - '[$ask] $shove <Ap> <q> <d>'
    - '[$ask] $shove <Ap> <d> [by] <q>'
    - '[$ask] $shove <Ap>'
    - '[$ask] $put <Ap> [down|back|over] {<U>|<T>}'
    - '[$ask] {set|put|lay|drop} <Ap> down {<U>|<T>}'
    - '[$ask] $put <Ap> {to|in|on|into|onto|next to} <X>'
    - '[$ask] $grab {<Ap>|<X>} and $put it {<U>|<T>|<r> <Bp>}'
    - '{<Ap>|<X>} $wants {<T>|<r> <Bp>}'
    - '<Ap> $wants <U>'
    - '[$ask] $put <X> <U>'
    - '[$ask] $shove <X> {$talk.bit|<q>} {<d>|closer to <X>|further <d>}'
    - '[$ask] $put <X> {back|again} <U>'
    - '[$ask] $lift <X>'
    - '$talk.no [,] {$put <X> {<U>|<r> <X>}|$lift <X>}'
    - '[$ask] take <Ap> {out|off|away|out of <X>|off <X>} [and $put it <U>]'
    - '{<x>|<c> <x>} {<r> <X>|<r> <x>}'
    - '[$ask] {swap|exchange|switch} <X> {and|with} <X>'
    - '[$ask] {put|move|stack|sort|line up|clear} {all the|both|every|the} {blocks|cubes|things|objects} {<U>|by colour|in a row}'
  amended:
    - '<K> {,|.|} {$talk.no|$oops} [,] {$talk.meant|$talk.meant|} <A> [instead||]'
  object:
    - '[i mean|it''s|use|i want|the one i mean is|oh|obviously|go with|i''d like|let''s go with|just|that would be||||||||||] <A> [please|of course||||]'
    - '<Ab>'
    - '<Ap>'
  not_object:
    - '{not|not|anything but|definitely not|it isn''t|it''s not|i don''t mean|i don''t want|no not|the one that isn''t|other than|any except} <A>'
  place:
    - '[i mean|it goes|oh|just|i want it|somewhere|how about||||||||||] <P>'
    - '<T>'
    - '<r> <Bp>'
  option:
    - '[the|the|the|i''ll take the|go with the|i mean the|do the|] <O> [one|option|place|choice|suggestion|spot|of those|one you said]'
  either:
    - '{either|either one|any|any one|any of them|whichever|whichever you {like|want|prefer}|it doesn''t matter which|i don''t {mind|care}|you {choose|pick|decide}|your choice|up to you|doesn''t matter [which one]|either is fine|any will do|just pick one}'
  'yes':
    - '{yes|yeah|yep|yup|sure|ok|okay|correct|right|exactly|affirmative|absolutely|definitely|certainly|of course|indeed|uh huh|alright|fine|perfect|precisely|aye|roger|by all means|why not|sure thing|you bet} [[,] {do it|go ahead|go for it|that''s right|that''s it|do that|that one|please do|that''s what i meant|sounds good}]'
    - '{do it|go ahead|go for it|that''s right|that''s correct|that''s it|that''s the one|do that|please do|sounds good|looks good|looks right|that works|you got it|confirm|confirmed|i confirm|approved|make it so|that''s fine|that is what i want|spot on|fire away|execute|good to go|that''ll do|i agree|you may}'
  'no':
    - '{no|nope|nah|negative|no no|not really|certainly not|no way|wrong|incorrect|not quite|absolutely not|uh uh|i don''t think so|definitely not} [[,] {that''s wrong|not that|not there|not like that|that''s not it|that''s not what i meant|don''t}]'
    - '{that''s wrong|not that|not there|not like that|that''s not it|that''s not right|that''s not what i {meant|said|want}|neither|neither one|neither of {them|those}|none of {them|those|these}|wrong place|you misunderstood|you got it wrong|somewhere else}'
    - '[no [,]||] {not|not|don''t put it|anywhere but|it doesn''t go} <U>'
  cancel:
    - '[no|oh|actually|on second thought|you know what|||] [,] {never mind|forget it|forget {about it|i asked|what i said|the whole thing}|cancel [the command|my request]|don''t bother|leave it [alone|be|as it is|where it is]|skip {it|that}|i changed my mind|drop the idea|ignore {that|me|what i said}|no need|don''t do {it|that|anything}|call it off|let''s not|disregard that|not now|maybe later|do nothing|don''t worry about it|abandon that|i don''t want that any more|nothing}'
  undo:
    - '[$ask] $talk.undo [that|it|this|{the|your|my} {last|previous|latest|most recent} $talk.move|what you [just] did|that $talk.move|that last $talk.move] [$talk.times||||]'
    - '[$ask] $talk.undo {[the] [last|previous] $talk.few $talk.moves|the last $talk.few|one more|another [one]|both [$talk.moves]|the one before [that] [too]|$talk.times|$talk.few more}'
    - '[$ask] {put|move|set|take|bring|place|return|send|restore} {it|that|that one|this|<A>|<A>} {back|back where it was [before]|where it was [before]|back to where it {was|started|came from}|back where {you found it|it came from|it used to be}|[back] {to|in} its {original|old|previous|former} {place|position|spot|location}|back again|back the way it was|back as it was}'
    - '[$ask] {go|step|roll|take it} back {one|a|$talk.few} {$talk.move|$talk.moves}'
    - '{go back|take {that|it} back|i take that back|ctrl z|control z|that was a mistake [,] {put it back|undo it|reverse it|go back}|i {liked|preferred} it {better before|the way it was|where it was}|it was better before|change it back|make it like it was [before]|pretend that never happened|back the way it was|as it was before|as you were|i didn''t want that [,] {put it back|undo}|restore the previous {state|layout|arrangement}|return it|back up one step|go back to how it was [before]|switch it back|roll that back|back to the previous state|i wish you hadn''t done that}'
    - '{$talk.no|that was wrong|that was a mistake|i changed my mind|on second thought|never mind|i don''t like that} [,] {$talk.undo {it|that}|{put|move} {it|that} back [where it was]|go back}'
    - '[$ask] {cancel|scrap|erase|void|nullify|annul|unwind} {the|your|my} {last|previous} {$talk.move|$talk.few $talk.moves}'
    - '[$ask] {return|restore} <A> [to where it {was|started|came from}|to its {old|original} {place|spot}]'
  retract:
    - '[$talk.no [,]|||] {scratch|scrap|strike|cancel|forget|belay|erase|nix} {that|that|it|that one|that move}'
  undo_all:
    - '[$ask] $talk.undo {everything|all|it all|all of {it|that|them}|all [the|your|my|those] $talk.moves|every $talk.move|the whole thing|the lot} [you did|you have done|so far||]'
    - '[$ask] {put|move|set|return|restore} {everything|it all|them all|all of them|all the $talk.things} {back|back where {it|they} {was|were|started}|back the way {it was|they were}|as it was at the start|to the {start|beginning|original positions}}'
    - '[$ask] {start {over|again|from scratch}|reset [the table|everything|the scene]|[go] back to the {start|beginning|very beginning|original layout|initial state}|restore the {original|initial} {layout|table|arrangement|state}|back to square one}'
  redo:
    - '[$ask] {redo|redo|re do|reapply|reinstate|replay} [that|it|the [last] $talk.move|what you {undid|just undid}|[the last] $talk.few $talk.moves|both|one more|the next one|everything|all of it|them all] [$talk.times||||]'
    - '[$ask] {{undo|reverse|cancel|take back|revert} {the|that|my} [last] undo|do it after all|go forward [again|one step|a step|two steps]|step forward again|ctrl y|bring {that|the} $talk.move back|restore what {you|i} undid|actually {it was right|i did want that|keep that move}|make that move again after all|put it back where you had {put|moved} it|i shouldn''t have undone that|un undo}'
  again:
    - '[$ask] [now|and] {do|try} {the same|the same thing|that|it|likewise|that again|it again|the same again|the same move|what you just did} {with|for|to|on|using} <A>'
    - '[and|now|and now] {same|the same|same thing|same again|likewise|ditto|again|repeat|repeat that|once more|same move|same goes} [,] [but|this time||] {with|for|to} <A>'
    - '{and|now|and now|then|next|also|and also|and then|now do|next up|followed by|what about|how about|don''t forget} <A> {too|as well|also|next|in the same way|likewise}'
    - '<A> {too|as well|also|the same way|in the same way|likewise|goes there too|next|gets the same treatment|should join it}'
    - '{and|and now|now|and also|now do|next|and then} <A>'
    - '[$ask] {do {that|it|the same|the same thing} {again|once more|one more time}|again|once more|one more time|repeat [that|it|the last move]|same again|the same again|encore|another time}'
  further:
    - '[$shove it|go|push it|no ,|even|||||] {$talk.bit|<Q>|$talk.bit} {further|farther|more|further away|further out|further along|more than that|further over|more in that direction|further that way|further apart|more space}'
    - '{further|farther|more|not {that|so|quite so} {close|near}|keep pushing|some more|more please|even further|further still|not far enough|that''s not [far] enough|too close|that''s too close|it''s too near|{leave|give it} more {room|space|of a gap}|{widen|increase} the gap|a bigger gap|another <Q>|further by <Q>|back it off $talk.bit|it needs to go further|keep [it] going $talk.bit}'
  less:
    - '[$shove it|go|no ,|come|||||] {$talk.bit|<Q>|$talk.bit} {less|closer|nearer|less far|closer in|tighter|closer together|less than that}'
    - '{closer|nearer|less|too far|that''s too {far|much}|not {so|that|quite so} {far|much}|you {overshot|went too far}|back $talk.bit|come back $talk.bit|{close|reduce|narrow} the gap [$talk.bit]|a smaller gap|closer by <Q>|{move|bring} it {closer|nearer}|way too far|ease it back $talk.bit}'
  nudge:
    - '[$shove it|$shove that|go|no ,|now||||] $talk.bit [more|further|farther] <W>'
    - '[$shove it|go|||] {more|further|farther} <W>'
    - '[$shove it|||] <W> {$talk.bit|$talk.bit more|some more|more}'
    - '[$shove it|||] {another <Q>|<Q> more|<Q> further} <W>'
    - '{nudge|bump|tweak|inch|edge} {it|that} [over] <W>'
  opposite:
    - '[$talk.no ,|||] [$talk.meant|$put it|try|||] [on|to|at|||] [the|the|] {opposite|other|reverse|far opposite} {side|side|side|way|direction|end|way round|way around} [of it|instead|||]'
    - '[$talk.no ,||] {wrong {side|way|direction}|that''s the wrong {side|way|direction}|{flip|switch|swap|change} [the] {side|sides|direction}|mirror {it|that}|the opposite|the reverse direction|across from there|not that side|not this side [,] the other [one]}'
    - '[$talk.no ,||] [$put it] [on|to] the {other|opposite} side of <B>'
  side:
    - '$talk.no [,] [$talk.meant] <W> [instead|side||]'
    - '$talk.no [,] [$talk.meant] [on] the <Lw> [side] [instead]'
    - '{i meant|i said} {<W>|the <Lw>} [, not <d>]'
  correct_object:
    - '$talk.no [,] $talk.meant <A>'
    - '$talk.no [,] $talk.meant <A>'
    - '$talk.no [,] <A> [instead||]'
    - '[$talk.no [,]] {i meant|i was talking about|it should have been|it was supposed to be|i asked for|i said} <A>'
    - '[$talk.no [,]] [$talk.meant] <A> [,] {not|rather than|instead of} <B>'
    - '[$talk.no [,]] not <B> [,] [but|$talk.meant] <A>'
    - '[$talk.no [,]] {use|take|try|do it with} <A> instead'
    - '{you {took|moved|picked|got|grabbed} the wrong {one|block|thing|object}|that''s the wrong {block|object|cube}|wrong object} [,] [$talk.meant] <A>'
    - '$talk.no [,] [$talk.meant] <Ap>'
    - '{i meant|i meant|i was talking about} {<A>|<Ap>}'
  correct_place:
    - '$talk.no [,] [$talk.meant] <P> [instead||]'
    - '[$talk.no [,]] {i meant|i said|it should {be|go|have gone}|i wanted it|it was supposed to go|make that} <P>'
    - '{not there|wrong place|no not there|that''s the wrong {place|spot}} [,] [$talk.meant|$put it] <P>'
    - '<P> instead'
    - '[$talk.no [,]] not <U> [,] [but] <P>'
    - '$talk.no [,] [$talk.meant] {<T>|<r> <Bp>}'
    - '{actually|rather|better} [,] {<P>|<r> <Bp>}'
  where:
    - '{where $talk.is|where $talk.is|where exactly is|whereabouts is|where can i find|where did you {put|leave}|where do you see|where has|locate|where would i find|where on the table is} <A> [now|located|at|gone|sitting|right now|||||]'
    - 'where are <As> [now|located]'
    - '$talk.tell where <A> {is|went|is now|ended up|has got to|is located|sits|lies}'
    - '{what $talk.is|give me|what are|$talk.tell|report} the {position|location|coordinates|whereabouts|place} of <A>'
    - '{i can''t {find|see}|i''m looking for|help me find|what happened to|i''ve lost} <A>'
    - '{where $talk.is|what is the position of|which side is} <A> {relative to|compared to|with respect to|in relation to} <B>'
    - 'is <A> {left or right of|to the left or [to the] right of|to the right or left of|in front of or behind|behind or in front of|in or out of} <B>'
    - '{which side of|on which side of|how is it placed relative to} <B> is <A> [on]'
    - '{how are|what is the relation between|what''s the {relationship|spatial relation} between} <A> and <B> [related|placed|arranged]'
  count:
    - '[$talk.tell] how many {<As>|<As>|$talk.things} {are there|are there|do you see|can you see|are|there are|do we have|have we got|have you found|are left|can you count|} [$talk.here]'
    - '[$talk.tell] how many {<As>|<As>|$talk.things} {are|are there|do you see|sit|lie|are sitting|can you see|} <R> <B>'
    - '[$talk.tell] how many {<As>|$talk.things} are [there] <Z> <B> and <C>'
    - '[$talk.tell] how many {<As>|$talk.things} are <M> than <B>'
    - '[$ask] {count|count up|tally|add up|give me the number of|what $talk.is the {number|count|total} of|number of|give me a count of} [the|all the] {<As>|$talk.things} [<R> <B>|$talk.here]'
    - '[$talk.tell] how many {<As>|$talk.things} are [there] <L>'
    - 'how many {<As>|$talk.things} {are not|aren''t} <R> <B>'
    - '[roughly|about|exactly] how many <As> {am i looking at|is that|exist|do i have|remain}'
    - 'how many {<As>|$talk.things} does <B> <H>'
    - '{are there|do you see|do we have|have we got} {more than|fewer than|less than|at least|exactly|only} $talk.few <As> [<R> <B>|$talk.here]'
    - 'how many of {them|the $talk.things} are <Ac>'
  which:
    - '{what|what|what else|which $talk.thing|which $talk.things|what $talk.things|which <Ak>|which <As>|what <Ak>|who} {$talk.is|are|is there|do you see|sits|lies|have we got|stands|can you see|did you put} [$talk.lying|||] <R> <B>'
    - '{what|which $talk.thing|which <Ak>|which <As>} {$talk.is|are|sits|lies} <Z> <B> and <C>'
    - '$talk.tell {what|which $talk.thing|which <As>} {$talk.is|are} <R> <B>'
    - '{list|name|show me|tell me|identify} {everything|the $talk.things|the <As>|all the <As>|whatever is} [that is|that are] <R> <B>'
    - '{what|which $talk.things} does <B> <H>'
    - '{what are|list|tell me|describe} <I> <B>'
    - '{what|which $talk.thing|which <Ak>} is <B> <V>'
    - '[$talk.tell] {which|what|which $talk.thing|what $talk.thing|which <Ak>|which of the <As>|which of {them|these}} {$talk.is|is the|is the} <S> [$talk.thing|$talk.here|of all|||]'
    - '{what $talk.is|which is|name|identify|tell me|show me|point out} the <S> {$talk.thing|<Ak>} [$talk.here|<R> <B>||]'
    - '{which|what|which $talk.thing|what $talk.thing|which <Ak>|which of the <As>} {$talk.is|is the|sits|lies} <F> <f> <Bw>'
    - '{what $talk.is|which is|name|tell me} the <F> {$talk.thing|<Ak>|neighbour} {<f>|of} <Bw>'
    - '{which|what|which $talk.thing|which <Ak>} is [the] <F>'
    - '{which <As>|which $talk.things|what} {are|is} <M> than <B>'
    - '{what|which $talk.thing|which <Ak>|which <As>|what $talk.things} {$talk.is|are} <L>'
    - '{what|which $talk.things|which <As>} {is not|are not|isn''t|aren''t} <R> <B>'
    - '{what|which} {$talk.is|is} the {second|third|2nd} <S> {$talk.thing|<Ak>}'
    - 'which {<Ak>|$talk.thing|of the <As>} is {<M>|the second <S>|<G> <f> <Bw>}'
    - 'what $talk.is <B> <Jn>'
    - '{which <As>|what <As>} {are there|do you see|can you see|do we have}'
    - '{which $talk.things|which $talk.thing|what} {is|are} <Ac>'
  choose:
    - '{which|which one|what} is [the] {<M>|<S>} [,] <A> or <B>'
    - '{is <A> or <B>|of <A> and <B> [,] which is|between <A> and <B> [,] which is} [the] <M>'
    - '{which|which one|what} is <G> <f> <Cw> [,] <A> or <B>'
    - 'is <A> or <B> <G> <f> <Cw>'
    - 'compare the <N> of <A> {and|with} <B>'
  verify:
    - '{is|is|isn''t} <A> [$talk.lying||] <R> <B>'
    - '{is|is|isn''t} <A> [$talk.lying||] <R> <B>'
    - '$talk.whether <A> is [$talk.lying||] <R> <B>'
    - '<A> is <R> <B> [,] {right|correct|isn''t it|yes}'
    - '{is|$talk.whether} <A> [is] <Z> <B> and <C>'
    - '{does <A> <Y> <B>|do <A> and <B> <Y> [each other]}'
    - 'does <B> <H> <A>'
    - 'are <A> and <B> <J>'
    - '{did you put|have you put|did you leave|have you moved} <A> <R> <B>'
    - '{is <A>|$talk.whether <A> is} [any] <M> than <B>'
    - '{is <A>|$talk.whether <A> is} <G> <f> <Cw> than [is] <B> [is]'
    - 'is <A> [not] <L>'
    - 'is <A> not <R> <B>'
    - 'is <A> <R> <Bt> [too|as well|now|yet]'
    - 'is <A> the <S> [$talk.thing]'
  exists:
    - '{is there|do you see|can you see|do we have|have you got|have we got|$talk.whether there is|can you find|did you spot|got} {<Ai>|<Ai>|any <Ak>} [$talk.here|anywhere||]'
    - '{are there|do you see|can you see|do we have|$talk.whether there are} [any] <As> [$talk.here|left||]'
    - '{is there|do you see|can you see|$talk.whether there is} {<Ai>|anything|something} [$talk.lying|||] <R> <B>'
    - '{is {anything|something|<Ai>}|are [there] any {<As>|$talk.things}|anything} <R> <B>'
    - 'is [there] {anything|something|<Ai>} <Z> <B> and <C>'
    - '{can you see|do you see|have you found} <A>'
    - '{is there {anything|<Ai>}|are there any <As>} <L>'
    - 'is any <Ak> <R> <B>'
    - 'are there any <Ac> $talk.things'
    - 'is <A> {there|here|on the table|visible|present|still there}'
    - 'does <B> <H> {anything|something|any <As>|<Ai>}'
  every:
    - '{are all [of] [the]|are both [of] [the]|$talk.whether all the} <As> [are] {<R> <B>|<R> <B>|<L>}'
    - 'is {every|each} <Ak> <R> <B>'
    - 'is everything <R> <B>'
  difference:
    - '{how much|by how much|how many $talk.unit} <M> is <A> than <B> $talk.in_unit'
    - 'what $talk.is the {difference in <N>|<N> difference} between <A> and <B> $talk.in_unit'
  empty:
    - '{is <A>|$talk.whether <A> is} [still|completely||] {empty|empty|clear|free|vacant|bare|unoccupied|uncovered|free on top}'
  is_like:
    - '{is <A>|$talk.whether <A> is} {<Bc>|<Bc>|<Bi>}'
  colour:
    - '{what|which} {colour|color|shade|hue} {is|are|does|has} <A> [have|||]'
    - '{what $talk.is|$talk.tell|name} the {colour|color} of <A>'
    - '$talk.tell what {colour|color} <A> is'
  distance:
    - '{how far|how far away|how close|how near|how distant|how many $talk.unit [away]|at what distance} is <A> {from|to|away from} <Bw> $talk.in_unit'
    - '{how far apart|how close [together]|how many $talk.unit apart|how far from each other} are <A> and <B> $talk.in_unit'
    - '{what $talk.is|measure|$talk.tell|how {big|wide|large} is|give me|estimate|calculate|} the {distance|gap|space|separation|spacing|clearance} {between <A> and <B>|from <A> to <Bw>} $talk.in_unit'
    - '{how much {room|space|distance}|how many $talk.unit} {is there|are there|lies|is left|separates|separate} [between] <A> and <B> $talk.in_unit'
    - '{how far is it|distance} from <A> to <Bw> $talk.in_unit'
    - '[in $talk.unit [,]] {$talk.tell how far <A> is|how far is <A>} from <Bw>'
    - 'how far {away is <A>|is <A> [away]}'
    - 'how far [to the] <R> <B> is <A> $talk.in_unit'
  measure:
    - '[in $talk.unit [,]||] how <D> is <A> $talk.in_unit'
    - '$talk.tell how <D> <A> is $talk.in_unit'
    - '{what $talk.is|what are|$talk.tell|measure|give me|estimate|report|} the <N> of <A> $talk.in_unit'
    - 'what $talk.is <A> ''s <N> $talk.in_unit'
    - '{how many $talk.unit <D> is <A>|what <N> is <A>|what <N> does <A> have|<A> is how <D>}'
    - 'measure <A>'
  fit:
    - '{will|would|does|can|could|might} <A> [still|actually|||] {fit|fit|fit|squeeze|go} {<E> <B>|<E> <B>|<Z> <B> and <C>|in the {gap|space} <Z> <B> and <C>}'
    - '$talk.whether <A> {fits|would fit|will fit|can fit|could go} {<E> <B>|<Z> <B> and <C>}'
    - '{is there|would there be|do we have} [enough] {room|space} {for <A> {<E> <B>|<Z> <B> and <C>}|{<E> <B>|<Z> <B> and <C>} for <A>}'
    - 'is <A> {small|narrow|thin} enough {to {fit|go} {<E> <B>|<Z> <B> and <C>}|for <B>}'
    - '{is <B> {big|large|wide} enough {for|to hold|to take}|{can|could|would} <B> {hold|take|accommodate|contain}|does <B> have {room|space} for} <A>'
    - 'is the {gap|space} <Z> <B> and <C> {big|wide|large} enough for <A>'
    - '{can|could} {i|we|one} {fit|squeeze} <A> {<E> <B>|<Z> <B> and <C>}'
  describe:
    - '{what {$talk.things|else} {can|do} you {see|detect|recognise}|what have you found|{give me|i need} a {status|report|list|inventory} of the table}'
    - '[$ask] {describe|describe|summarise|summarize|tell me about|give me {an overview|a description|a summary|a rundown|a tour} of|walk me through|explain|talk me through|report on} {the table|the scene|the workspace|everything|what you see|the layout|the desk|what is on the table|the setup|the tabletop|your surroundings|the situation}'
    - '{what {do|can} you see [$talk.here]|what {$talk.is|is there|do we have|have we got|$talk.things are} {on the table|here|in the scene|in front of you|on the desk}|what does {the table|the scene|it} look like|how {does the table look|are things arranged|is everything laid out}|{list|name} {everything|all the $talk.things|the $talk.things} [you see|$talk.here]|$talk.tell what you see|$talk.tell what $talk.is on the table|what $talk.things {are there|do you see}|look around|what''s there}'
    - '[$ask] {describe|describe|tell me about|tell me more about|what can you {say|tell me} about|give me {a description of|details on}|say something about|what do you know about} {<A>|<A> and <B>|<A> and <B>|<A> , <B> and <C>|the <As>}'
    - '{what does <A> look like|what is <A> like|what shape is <A>|what kind of $talk.thing is <A>}'
  pointed:
    - '{what|which $talk.thing|which <x>|what $talk.thing|where} am i {pointing|pointing|clicking|gesturing|aiming} [at|to|on|towards]'
    - '{what $talk.is {this|that} [$talk.thing|here|over there|called]|which {one|object} is {this|that}|what did i [just] {click|point at|click on|select|tap}|$talk.tell what {this is|that is|i''m pointing at|i clicked}|{identify|name} {this|that} [$talk.thing]|what $talk.is {here|over there|at this spot|under my {finger|cursor}}|do you see {what|where} i''m pointing [at]|what''s the thing i''m pointing at}'
  holding:
    - '{what {are you|is the arm|is the gripper} {holding|carrying|gripping}|what {$talk.is|do you have|have you got} in {your|the} {hand|gripper|fingers}|are you {holding|carrying|gripping} {anything|something}|is {your|the} {gripper|hand} {empty|free|full}|{do you have|is there} anything in {your|the} {hand|gripper}|$talk.tell what you are holding}'
  last:
    - '{what did you [just] {do|move}|what {was|is} {the|your} last $talk.move|what have you {done|moved} [so far]|which $talk.thing did you [just] move [last]|what [just] happened|$talk.tell what you [just] {did|moved}|what did you move last}'
  help:
    - '{help|help me|what can you do|what can i {say|ask} [you]|how {does this|do you} work|what are {your|the} {commands|abilities|options}|how do i {use|talk to|control} {you|this}|i need help|give me an example|what do you understand|what are you able to do|show me the commands}'
  stop:
    - '{stop|halt|freeze|hold still|stand still|hold your horses|cut it out|quit it|quit moving|don''t move|stay {still|put|where you are}|whoa|whoa whoa|watch out|look out|careful|danger|emergency|cease|enough|that''s enough|knock it off|hold everything|hold up|wait {a {second|moment|minute}|wait|up}|one moment|brake|kill it|pause [for a moment]|time out|you need to stop|i said stop|i want you to stop|you''re {going to|about to} {hit|crash into} {it|something|me}|not so fast}'
  resume:
    - '{resume|continue|carry on|go on|keep going|proceed|finish {the job|the move|it|what you {started|were doing}}|{continue|pick up|carry on} {where you left off|from there}|you {can|may} {continue|go on|carry on|move again}|all clear [,] {go on|continue}|unpause|get going again|back to work|continue the {move|task|job}}'
  home:
    - '[$ask] {{go|return|move|head|get} [back] {home|to {your|the} {home|start|starting|rest|resting|parking|neutral} {position|pose}}|park [the arm|yourself]|{move|get} [the arm|yourself] out of the way|retract [the arm]|home the {arm|robot}}'
  put_down:
    - '[$ask] {{put|set|lay|place} {it|that|this|the $talk.thing} down [again|anywhere|somewhere||]|{put|set} down {what you''re holding|the $talk.thing|your load}|stop holding it|you can put it down [now]|put down whatever you have}'
  negated:
    - '$talk.unmeant <Vr>'
    - '$talk.unmeant <Vr>'
    - '$talk.unmeant <Vr>'
    - '{no further|no more|no closer|not any further|[good|ok|perfect||] [,] that''s {far|close} enough|that''s fine where it is|leave it there|no need to {undo|redo|move} {it|that|anything}|don''t change {it|anything}|keep it {there|as it is}|not again|never again|not <X> though}'
  several:
    - '<Vr> {and|and then|, then|then} {$put <X> <U>|$lift <X>|<Vr>}'
    - '$put <X> <U> {and then|, then} <Vr>'
    - '{do the same with|same for|same with|now do|and also|repeat that for|no i meant} {<X> and <X>|<X> , <X> and <X>|all the others|the rest|all of them|every other <x>}'
    - '{both|both of them|all of them|all three|each of them|the two of them|all}'
  chatter:
    - '{i''ll be {right back|back soon|there in a minute|late}|welcome back|back to work everyone|my back hurts|he came back|call me back|come back {tomorrow|later}|we''re going back a long way|get back to me|it''s good to be back|they took it back to the shop|give it back to him|pay me back|we had to redo the kitchen|you can''t undo the past|history repeats itself|say that again|come again|now and again|me too|you too|same old same old|it''s all the same to me|opposites attract|the other day|on the other line|the other guy|a bit tired|a little late|a bit of a mess|further down the road|no further questions|closer to home|less is more|more tea vicar|tell me more|what''s more|left over pizza|he left early|nothing left|you were right|right on time|all right then mate|behind schedule|in front of the telly|on top of the world|under the weather|next to nothing|between you and me|take it out on someone else|take your time|put up with it|put it this way|move over|pick a card any card|lift your spirits|drop me a line|hold the line|set the alarm|place your bets|home sweet home|is anyone home|carry on regardless|yes minister|no smoking|okay dokey everybody}'
    - '{should i|shall i|can i|what if i|what happens if i|how do i|why would i|do i have to|would it help to|is it safe to|did you|why did you|when did you|who told you to|i might|maybe later i''ll|i nearly said|he told me to|she wants to} <Vr>'
    - '{i like|i love|i bought|i hate|my friend has|we ordered|she painted|nice job with|thanks for moving|i already moved|i can see|that is|i was looking at|i used to own|who moved|why did you move|how heavy is|do you like|who made|how much does it cost to buy} <X> [$talk.when]'
    - '{why is|who put|when did you put|why did you place|what if i put|should i put|what would happen if you put} <X> <U>'
    - '$remark'
    - '{hello|hi|hey|good {morning|afternoon|evening|night}|bye|goodbye|see you [later|tomorrow]|thanks|thank you [very much|so much]|cheers|well done|good job|nice work|great|wow|how are you [today|doing]|who are you|what''s your name|you''re {great|slow|funny|welcome}|nice to meet you|excuse me|bless you|testing [one two three]|hmm|good question|let me think|interesting|oh dear|i see|is anybody there|can you hear me}'
    - '{what|where|when|why|who|how} {is|was|are|did you find|do you like|do we get|about} $talk.topic [$talk.when]'
    - '{how many {people|days|hours|emails|kids|tickets|miles} {are there|do we have|are left|are coming}|how far is {the station|the airport|london|it to the coast|the moon}|how {tall|old|big} {are you|is your brother|is the eiffel tower}|what time is it|what day is it} [$talk.when]'
    - '$talk.someone $talk.did $talk.topic [$talk.when]'
    - '$talk.someone $talk.did $talk.topic [$talk.when] {and|but|because|so} $talk.someone $talk.did $talk.topic'
    - '$talk.someone {$talk.did|{put|moved|left|dropped|placed|stacked}} <X> [<U>] [$talk.when]'
    - '{$talk.topic|<X>} {is|was|looks|seems|will be|sounds} {nice|broken|late|expensive|dirty|great|boring|cancelled|ready|lovely|heavy|new|terrible|my favourite|over|far away|back|too much|the same as ever|wrong} [$talk.when]'
    - '{can you|could you|please|let''s|remember to|don''t forget to|we should|i need to|i''ll|shall we} {call|email|book|order|check|cancel|print|discuss|play|sing about|pay for|sign|reschedule|turn off|turn on|read|undo the damage to|go back to|talk about|fix} $talk.topic [$talk.when|again]'
    - '{tell me a {joke|story}|sing a song|play some music|set a timer for <q>|make me a {coffee|sandwich}|turn {on|off} the lights|dance|what a {nice|lovely|strange} <x>|i''ll be back in a bit|a bit more {coffee|milk|sugar|time|patience}|same here|same to you|further information is available online|on the other hand|on the other side of town|yes we have no bananas|no one came|it is what it is|that''s life|thanks for watching|more or less|once upon a time|here we go again|there you are|over and out|i''m going home|put yourself in my shoes|move on with your life|take it easy|put it on my tab|pick up the phone when i call}'
topic: '{the {meeting|weather|game|news|train|bus|report|invoice|printer|coffee machine|schedule|budget|film|party|traffic|deadline|holiday|music|shift|delivery|password|football|election|car park|canteen|kitchen|heating|internet|presentation|homework|dentist|flight|rent|concert}|lunch|dinner|my {wife|boss|mother|brother|keys|car|dog|back|salary|weekend}|your {day|family|weekend|sister}|a {pizza|taxi|new job|cold|break|day off|good book}|the meaning of life|christmas|paris|maths}'
someone: '{i|i|we|he|she|they|my {friend|colleague|boss|son|neighbour}|the {manager|customer|cleaner|new guy}|somebody|nobody|everyone}'
did: '{liked|missed|forgot|saw|talked about|ordered|paid for|hated|needs|wants|is thinking about|cancelled|finished|found|lost|asked about|went back for|will bring|can''t stand|heard about|mentioned|meant|did the same with|never understood}'
when: '{today|yesterday|tomorrow|last night|this morning|next week|on friday|at noon|later|again|as usual|after work|these days|by the way}'
