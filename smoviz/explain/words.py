"""The sentences that tell a run. Each is a whole template, and its fields are in fields.py or given by the caller.

Why a rule picked its pair is said by the rule itself, in runs/rulebook.py.
"""

from .caption import Alarm, Bold, Heading, Prompt

PHASE_NAMES = ("Check KKT", "Pick i", "Pick j", "Solve and clip", "Update")

WORDS = {
    # Check KKT
    "no violator": "At {b_is} = {b} no point misses KKT by more than tol.",
    "one violator": "At {b_is} = {b}, 1 point violates KKT.",
    "violators": "At {b_is} = {b}, {violators} violate KKT.",
    "gap is open": "The highest floor is above the lowest ceiling, so no b suits everyone and the solver goes on.",
    "question": "Which two points will be picked, and what will their step change?",
    # Pick i
    "highest floor": "the highest floor (Gmax)",
    "lowest ceiling": "the lowest ceiling (−Gmax2)",
    "highest active floor": "the highest floor among the active points",
    "lowest active ceiling": "the lowest ceiling among the active points",
    "what a demand is": "A point's demand, v = −y·G, is the b that would put it exactly on its margin.",
    "what Platt's b is": "Platt's b is set by the last pair alone. Until the run ends, every panel uses it.",
    "others passed over": "After {passed_over} with no partner, {i} is the next {active}violator at Platt's b = {b} "
    "(Eᵢ = {E_i}).",
    "brought back": "Shrinking brings back {returned}: the active ones are close to agreeing, so all are checked "
    "again.",
    "set aside": "Shrinking sets aside {shrunk} at a bound and in conflict with no active one.",
    "kept out": "Shrinking keeps {grey} out of the pick.",
    # Pick j
    "only partner": "Point {j} needs b {needs_j} {v_j}, and is the only {active}point in conflict with it.",
    "rule's note": "The rule notes: {note}",
    "no lower obj_diff": "No other {active}partner has a lower obj_diff.",
    "lower obj_diff": "The second-order choice for this i would be {other}, with obj_diff = {other_obj_diff}.",
    "no larger conflict": "No other {active}point conflicts with i more.",
    "larger conflict": "Point {other} conflicts more ({other_conflict}), but its η = {other_eta} bends the dual down "
    "sooner, so its obj_diff is only {other_obj_diff}.",
    "same obj_diff": "Point {other} conflicts more ({other_conflict}), and with its η = {other_eta} it has the same "
    "obj_diff: a tie.",
    "nobody violates": "No point misses KKT by tol at this b, but the gap between two demands is still {gap}.",
    "one is no violator": "Point {t} is no violator at the current b: a pair is picked for its conflict, and b plays "
    "no part in that.",
    "neither violates": "Neither point is a violator at the current b: a pair is picked for its conflict, and b plays "
    "no part in that.",
    # Solve and clip
    "no top": "With η = {eta} the dual has no top along their line, so the move runs {delta} to the box: {arrivals}.",
    "clipped": "Along their line the dual peaks {way_to_top} away (conflict / η), but the box "
    "stops the move at {delta}: {arrivals}.",
    "top reached": "Along their line the dual peaks {way_to_top} away (conflict / η), and the "
    "box allows that: {arrivals}.",
    "way to the top": "{conflict} / {eta} {equals} {result}",
    "both reach C": "both multipliers reach C",
    "both arrive": "{first} and {second}",
    "returns to 0": "α of {t} returns to 0",
    "reaches C": "α of {t} reaches C",
    "goes": "α of {t} goes {change}",
    "Platt: no top": "With η = {eta} there is no top, so αⱼ runs from {old_j} to {new_j}, an end of "
    "[L, H] = [{L}, {H}].",
    "Platt: clipped": "With η = {eta}, αⱼ heads from {old_j} for {unclipped}, and [L, H] = [{L}, {H}] clips it to "
    "{new_j}.",
    "Platt: top reached": "With η = {eta}, αⱼ heads from {old_j} for {unclipped}, within [L, H] = [{L}, {H}].",
    # Update
    "demands change": "Two multipliers moved, so every demand changes. Those of i and j become b₁ and b₂.",
    "gain": "The dual gains {gain}.",
    "gap changes": "The KKT gap goes from {gap} to {new_gap}.",
    "takes b1": "Then b₁ = {b1} and b₂ = {b2}; αᵢ is free, so Platt's b takes b₁.",
    "takes b2": "Then b₁ = {b1} and b₂ = {b2}; αᵢ is at a bound and αⱼ is free, so Platt's b takes b₂.",
    "takes the mean": "Then b₁ = {b1} and b₂ = {b2}; neither α is free, so Platt's b takes their mean, {mean}.",
    # The end of a run
    "long run": Bold("A long run."),
    "running": "Not finished: after {steps} the KKT gap is {gap}.",
    "converged": Bold("Converged after {steps}."),
    "stalled": Bold("Stalled."),
    "unbounded": Bold("Unbounded."),
    "max_iter": Bold("Not converged."),
    "gap is closed": "The KKT gap, {gap}, is below tol = {tol}, so one b suits every point.",
    "gap is small": "The KKT gap, {gap}, is below tol = {tol}, so one b suits every point to within tol.",
    "result": "The model has {support} ({free} free, {bound} at C), b = {b} and dual W = {objective}; it puts "
    "{right} of {points} points on their own side.",
    "many b": "Every b from {lowest} to {highest} is optimal here, so another solver may draw another boundary.",
    "Platt's b differs": "Platt's b, which looks only at the last pair, ended at {b_platt}.",
    "summary": "{steps} by {rule} on {points} points, {kernel} kernel, C = {C}.",
    # Be the solver
    "you are the solver": Bold("You are the solver."),
    "how to pick": Prompt("Click two points in any panel, or type their numbers above."),
    "your i": "Point {i} needs b {needs} {v_i}.",
    "it has no partner": "No point conflicts with that, so no partner can move it. Click it again to let it go.",
    "it has partners": "It conflicts with {partners}.",
    "choose j": Bold("Now choose j."),
    "your pair is stuck": Bold("Points {i} and {j} can't move:"),
    "why it is stuck": "{reason}. Choose another pair.",
    "no usable move": "the move has no end, or is lost in round-off",
    "your gain": Bold("Your pair would gain {gain}."),
    "same as LIBSVM": "It is the pair that LIBSVM would take.",
    "LIBSVM's gain": "LIBSVM's pair, {i} and {j}, would gain {gain}.",
    "you beat LIBSVM": "LIBSVM's pair, {i} and {j}, would gain {gain}: you beat it.",
    "you tie with LIBSVM": "LIBSVM's pair, {i} and {j}, would gain the same.",
    "go back to pick": Bold("Go back to any step to choose its pair yourself."),
    "your score": Bold("Your run took {steps}, {by_hand} of them by hand; {rule} alone takes {rule_steps}."),
    "your score so far": Bold(
        "Your run took {steps}, {by_hand} of them by hand; {rule} alone had not converged after {rule_steps}."
    ),
    # Someone else's code
    "finding": Alarm("Mistake: {title}."),
    "consequence": Heading("It follows from the mistake at step {first}: {title}."),
    "also follows": "It also follows that {titles}.",
    "written at": "See {lines}.",
    "finding recurs": "At least {times} steps have a fault of this kind.",
    "your step": Heading("Step {k}."),
    "your pair": "Your code takes α of {i} from {old_i} to {new_i}, and α of {j} from {old_j} to {new_j}.",
    "your one": "Your code changes α of {t} alone, from {old} to {new}.",
    "your many": "Your code changes {count} multipliers at once ({rows}), and a step of SMO changes two.",
    "as is right": "That is the best place that their line and the box allow.",
    "right instead": "The right step takes them to {new_i} and {new_j}.",
    "right to stay": "The right step leaves them where they were.",
    "starts outside": "The pair starts outside the box, so no move is right.",
    "your b": "Your b becomes {b}.",
    "your b stays": "Your b stays {b}.",
    "right b": "The right step gives b = {b}.",
    "b not seen": "No b of yours was seen for this α, so the panels work one out.",
    "W rises": "W rises by {change}.",
    "W falls": "W falls by {change}.",
    "blown up": "α or b is no longer a number that can be drawn.",
    "your end": Heading("The record ends here, after {steps}."),
    "your result": Heading("This is a result, with no steps to play."),
    "earlier finding": "The first mistake is at step {k}: {title}.",
    "your model": "It puts {right} of {points} points on their own side.",
    "remarks": Heading("Remarks."),
    "carried on": "From your α at step {k}, {rule} carries on. Its steps are counted from 0.",
    "stops sooner": "{name} stopped with a KKT gap of {gap}, while the rules go on to tol = {tol}.",
    # A race
    "winner": Bold("{names} wins, in {steps}."),
    "winners": Bold("{names} tie, with {steps} each."),
    # Several classes, and too few
    "unfinished": Bold("Not every machine has finished ({unfinished} to go), so the regions may still change."),
    "classes": Bold("{classes} classes."),
    "ovo": "There is a machine for each pair of classes. Each votes for one of its two, the most votes win, and a tie "
    "goes to the class that sorts first.",
    "dag": "There is a machine for each pair of classes, but only {rounds} are asked: the first class left meets the "
    "last, and the loser is out.",
    "ovr": "Each class has a machine that sets it against all the others, and the largest f(x) wins.",
    "ovo: point": Prompt("Point at any place to see the votes."),
    "dag: point": Prompt("Point at any place to see the path."),
    "ovr: point": Prompt("Point at any place to see who claims it."),
    "too few classes": Bold("An SVM needs points of two classes."),
    "add a point": "Click to add a point.",
    "add a class": "Now add a point of another class.",
    "how to draw": Prompt("With Draw chosen, pick a class above and click in the picture. Drag a point to move it."),
}
