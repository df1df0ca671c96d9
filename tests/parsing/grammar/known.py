"""Small grammars whose answers are known from the literature or by counting."""

# Dikovsky, TALN 2007.
CLITICS = r"""
elle: [pred]
la: [#↙clit-dobj]^↙clit-dobj
lui: [#↙clit-iobj]^↙clit-iobj
a: [#↙clit-iobj\#↙clit-dobj\pred\S/aux]
donnée: [aux]^↖clit-iobj↖clit-dobj
"""
# Foret, Béchet and Bellynck, CLTW 2022.
COMPARATIVE = r"""
this: [det]
deal: [det\pred]
brought: [pred\S/@fs/a-obj]
more: [compar]^↗comp-conj
problems: [compar\a-obj/#↘comp-conj]
than: [#↘comp-conj/conj-th]^↘comp-conj
profits: [conj-th]
.: [@fs]
"""
NESTED = r"""
n: [#L]^↙L, [#L\#L]^↙L
v: [#L\S/R]^↖L, [R/R]^↖L, [R]^↖L
"""
CROSS_SERIAL = "pairing FC L" + NESTED
ABC = r"""
a: [#A]^↙A, [#A\#A]^↙A
b: [#A\S/C]^↖A, [B/C]^↖A
c: [C], [B\C]
"""
PROJECTIVE = r"w: [X*\S/X*], [X*\X/X*]"
CYCLE = r"""
x: [#↙d]^↙d↗e
y: [#↘e]^↖d↘e
z: [#↘e\#↙d\S]
"""
# Any word may be displaced, hosted anywhere and governed from either side.
TANGLED = r"""
w: [(X|#d)*\(S|X)/(X|#d)*]^↖d*↗d*,
   [(X|#d)*\#d/(X|#d)*]^↖d*↙d↗d*,
   [(X|#d)*\#d/(X|#d)*]^↖d*↘d↗d*
"""
