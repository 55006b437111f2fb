# LAPACK's answers for the seeded matrices of FactorizationAccuracyTest, which builds the same ones.
#
#   julia src/test/julia/factorizations.jl > src/test/resources/matexpr/factorizations.txt
#
# Each line is a kind, a size, a name and numbers. Those of a huge or tiny matrix are scaled back.
using LinearAlgebra

"java.util.Random, with numbers between -1 and 1."
function generator(seed)
    state = xor(seed, 0x5DEECE66D)
    bits(n) = (state = (state * 0x5DEECE66D + 0xB) & (2^48 - 1)) >> (48 - n)
    (rows, cols) -> Float64[((bits(26) << 27) + bits(27)) / 2^52 - 1 for _ in 1:rows, _ in 1:cols]
end

reflection(v) = I - 2 * v * v' / dot(v, v)

function sample(kind, rows, cols, symmetric)
    random = generator(UInt64(1000rows + 10cols + symmetric))
    A = if kind == "GRADED"
        random(rows, cols) .* [2.0^(-2 * (i + j)) for i in 0:rows-1, j in 0:cols-1]
    elseif kind == "CLUSTERED"
        left = reflection(random(rows, 1))
        D = [i == j ? 1 + i % 2 + i * 2.0^-48 : 0.0 for i in 0:rows-1, j in 0:cols-1]
        left * D * (symmetric ? left : reflection(random(cols, 1)))
    elseif kind == "RANK_DEFICIENT"
        left = round.(4 * random(rows, cols ÷ 2))
        left * (symmetric ? left' : round.(4 * random(cols ÷ 2, cols)))
    else
        random(rows, cols) * (kind != "ZERO")
    end
    symmetric ? Symmetric(A) : A
end

for n in 1:12, kind in split("RANDOM GRADED CLUSTERED RANK_DEFICIENT ZERO HUGE TINY")
    scale = kind == "HUGE" ? 2.0^1000 : kind == "TINY" ? 2.0^-1000 : 1.0
    S, A, T = (scale * sample(kind, rows, n, symmetric) for (rows, symmetric) in ((n, true), (n, false), (n + 2, false)))
    line(name, numbers) = println(join([kind, n, name, numbers...], " "))
    line("eigenvalues", eigvals(S) / scale)
    line("square", svdvals(A) / scale)
    line("tall", svdvals(T) / scale)
    line("rank", rank(T))
    line("fit", pinv(T / scale; rtol = 1e-10) * (1:n+2))
    line("shortest", pinv(T' / scale; rtol = 1e-10) * (1:n))
    scale == 1 && line("exponential", exp(A) * (1:n))
end
