# Writes slopes.csv for HardSlopesTest: julia slopes.jl > slopes.csv
# The slopes are central differences in 6,000-bit arithmetic, so they share no rule with the compiler.
using LinearAlgebra, Printf
setprecision(6000)

tails = ["f64" => [(x, 1.5) for x in (-750, -400, -30, 0.3, 30, 400, 750)], "f32" => [(x, 1.5) for x in (-100, -50, 12, 50)]]
below_overflow = ["f64" => [(x, 1.5) for x in (-750, -400, 0.3, 40, 300)], "f32" => [(-50, 1.5), (20, 1.5)]]
scales = ["f64" => [(3s, 4s) for s in (1e-140, 1.0, 1e140)], "f32" => [(3s, 4s) for s in (2.0^-50, 2.0^50)]]
extremes = ["f64" => [(3s, 4s) for s in (1e-300, 1e-170, 1e170, 1e300)], "f32" => [(3s, 4s) for s in (2.0^-100, 2.0^100)]]
at(points...) = ["f64" => collect(points)]
zero_x = ["f64" => [(0.0, 1.5), (-0.0, 1.5), (0.25, 1.5), (-0.25, 1.5)], "f32" => [(0, 1.5)]]
origin = ["f64" => [(0, 0), (0.25, -0.5)], "f32" => [(0, 0)]]
equal = at((0.5, 0.5), (0, 0), (1, 2))

# Each group is the highest order at which its functions are smooth, their points, and the functions.
groups = [
    (2, tails, [
        "1 / (1 + exp(-x))", "inv(1 + exp(-y * x))", "y / (2 + 3 * exp(x - y))", "2 / (y + (y + 1) * exp(-x))",
        "(1 + exp(-x))^-1", "(1 + exp(-x))^-2", "(1 + exp(x))^-1.25", "y / (1 + exp(-x))^1.5",
        "x / (1 + exp(-x))", "x * (1 / (1 + exp(-y * x)))", "1 - 1 / (exp(x) + 1)", "2 / (1 + exp(-2x)) - 1",
        "1 / (1 + 10^(-x))", "1 / (1 + exp(x) + exp(-y * x))", "1 / ((1 + exp(x)) * (1 + exp(-x)))", "1 / (exp(x) + exp(-x))",
        "1 / (exp(x) - 1)", "x / expm1(x)", "x / sinh(x)", "1 / cosh(x)", "1 / cosh(y * x)^2", "y / exp(x^2)",
        "1 / (1 + 1 / exp(x))", "x > 0 ? 1 / (1 + exp(-x)) : exp(x) / (1 + exp(x))",
        "tanh(x)", "y * tanh(x / y)", "exp(-exp(-x))", "tanh(exp(x))", "1 - exp(-y * exp(x))",
        "sum(1 ./ (1 .+ exp.(-[x, y, x + y])))", "sum(tanh.([x, -y * x]))", "1 / (1 + exp.([x, y])[1])",
        "max(x, 0) + log1p(exp(-abs(x)))"]),
    (2, below_overflow, [
        "exp(x) / (1 + exp(x))", "3exp(x) / (exp(x) + y)", "1 / sqrt(1 + exp(2x))", "exp(x) / (exp(x) + exp(y))", "exp(x) / (1 + exp(x))^2",
        "(exp(2x) - 1) / (exp(2x) + 1)", "log(1 + exp(x))", "log1p(exp(y * x)) / 2", "log(exp(x) + exp(y))",
        "x * tanh(log1p(exp(x)))", "sum(log.(1 .+ exp.([x, x - y])))", "sum(exp.([x, x - y]) ./ (1 .+ exp.([x, x - y])))"]),
    (2, at((-700, 1), (-40, 1), (0.5, 1), (40, 1), (700, 1)), [
        "log(1 / (1 + exp(-x)))", "log(exp(x) / (1 + exp(x)))", "log(inv(1 + exp(x)))"]),
    (2, at((-300, 1), (1e-9, 1), (25, 1), (300, 1)), ["log(cosh(x))", "1 / cosh(x)", "tanh(x)", "sinh(x) / cosh(x)"]),
    (2, at((-300, 1), (0.5, 1), (25, 1)), ["(exp(x) - exp(-x)) / (exp(x) + exp(-x))", "atan(exp(x))", "1 / tanh(x)"]),
    (2, at((1e-9, 2), (1e12, 2), (1e60, 2)), ["atan(x)", "x / (y + x)", "3x / (x + y)", "x^2 / (1 + x^2)"]),
    (2, at((-1e9, 2), (0.5, 2), (1e40, 2)), ["x / (y + abs(x))", "x / sqrt(y + x^2)", "3x / hypot(y, x)"]),
    (2, at((1e100, 1), (-1e200, 1), (1.7e308, 1)), ["atan(x)", "tanh(x)"]),
    (2, at((1 - 2.0^-50, 0), (2.0^-50 - 1, 0), (1e-10, 0)), ["asin(x)", "acos(x)"]),
    (2, scales, ["atan(y, x)", "normalize([x, y])[1]", "x / hypot(x, y)", "log(norm([x, y]))"]),
    (1, extremes, ["atan(y, x)", "normalize([x, y])[1]", "log(hypot(x, y))"]),
    (2, extremes, ["norm([x, y])", "hypot(x, y)"]),
    (1, at((3 * 2.0^-1070, 4 * 2.0^-1070)), ["norm([x, y])", "hypot(x, y)", "sum(hypot.([x, y], [y, x]))"]),
    (2, zero_x, [
        "abs(x)^2", "abs(x) * abs(x)", "abs2(abs(x))", "(y * abs(x))^2", "abs(x) / y * abs(x)", "abs(x) * abs(2x)", "abs(x)^3",
        "abs(y * x)^4", "(abs(x) + y)^2 - 2y * abs(x)", "cos(abs(x))", "hypot(abs(x), y)", "exp(-(abs(x) / y)^2)",
        "(1 + abs(x) / y) * exp(-abs(x) / y)", "abs(x) + log1p(exp(-2abs(x)))", "sign(x) * abs(x)", "copysign(abs(x), x)",
        "abs(x) <= y ? abs(x)^2 / 2 : y * (abs(x) - y / 2)", "min(abs(x), y)^2 / 2 + y * (abs(x) - min(abs(x), y))",
        "max(x, 0) + log1p(exp(-abs(x)))", "max(0, x) + log(1 + exp(-abs(x)))", "(x + abs(x)) / 2 + log1p(exp(-abs(x)))",
        "ifelse(x > 0, x, 0) + log1p(exp(-abs(x)))", "(x >= 0) * x + log1p(exp(-abs(x)))", "min(x, 0) - log1p(exp(-abs(x)))",
        "max(x, 0) - x * y + log1p(exp(-abs(x)))", "max(x, 0) + log1p(exp(-y * abs(x))) / y", "(max(y * x, 0) + log1p(exp(-abs(y * x)))) / y",
        "max(-x, 0) + log(exp(-max(-x, 0)) + exp(-x - max(-x, 0)))", "max(x, 0) + log1p(exp(min(x, -x)))",
        "x >= 0 ? 1 / (1 + exp(-abs(x))) : exp(-abs(x)) / (1 + exp(-abs(x)))", "exp(min(x, 0)) / (1 + exp(-abs(x)))",
        "ifelse(x > 0, 1, exp(-abs(x))) / (1 + exp(-abs(x)))", "sign(x) * (1 - exp(-2abs(x))) / (1 + exp(-2abs(x)))",
        "copysign(tanh(abs(x)), x)", "max(x, 0) + min(x, 0)", "max(0, x) + min(0, x)", "max(x, 0) - max(-x, 0)",
        "max(x, 0)^2 + min(x, 0)^2", "2max(x, 0) - abs(x)", "(x > 0) * x + (x < 0) * x", "clamp(x, 0, 1) + clamp(x, -1, 0)",
        "y * max(x, 0) + sin(y) + y * min(x, 0)", "sum(max.([x, 2x, y], 0) .+ log1p.(exp.(-abs.([x, 2x, y]))))",
        "sum(max.([x, y], 0)) + sum(log1p.(exp.(-abs.([x, y]))))"]),
    (1, zero_x, ["max(x, 0) + min(exp(x) - 1, 0)", "max(0, x) + min(0, expm1(x))", "max(x, 0) + exp(min(x, 0)) - 1", "max(0, x) + min(exp(x), 1)", "x * abs(x)"]),
    (1, at((1, 1), (-1, 1), (2, 2)), [
        "min(abs(x), y)^2 / 2 + y * max(abs(x) - y, 0)", "clamp(x, -y, y) * (x - clamp(x, -y, y) / 2)",
        "clamp(x, -1, 1) + max(x - 1, 0) + min(x + 1, 0)", "clamp(x, -1, 1)^2 / 2 + max(abs(x) - 1, 0)",
        "abs(x) < 1 ? clamp(x, -1, 1) : x"]),
    (2, equal, [
        "max(x, y) + log1p(exp(-abs(x - y)))", "max(y, x) + log1p(exp(-abs(x - y)))", "max(x, y) + log1p(exp(min(x, y) - max(x, y)))",
        "max(x, y) + min(x, y)", "max(x, y) * min(x, y)", "min(x, y) - log1p(exp(-abs(y - x) * 2)) / 2", "abs(x - y) * abs(y - x)",
        "maximum([x, y, x]) + log(sum(exp.([x, y, x] .- maximum([x, y, x]))))", "maximum([x, y]) + minimum([x, y])",
        "max(x - y, 0) + log1p(exp(-abs(y - x)))", "(x > y ? x : y) + log1p(exp(-abs(x - y)))",
        "max(x * y, 0.25) + log1p(exp(-abs(x * y - 0.25)))"]),
    (2, origin, [
        "hypot(x, y)^2", "hypot(x, y, x + y)^2", "abs2(norm([x, y]))", "(3norm([x, y]))^2", "norm([x, y]) / 3 * norm([x, y])",
        "(norm([x, y]) / (2 + x))^2", "exp(-(norm([x, y]) / 2)^2)", "(2hypot(x, y))^3", "(2hypot(x, y))^4", "(-norm([x, y]))^2",
        "sum(abs.([x, y]) .^ 2)", "dot(abs.([x, y]), abs.([x, y]))", "norm(abs.([x, y]))^2", "sum(abs2, 2abs.([x, y]))",
        "sum([2, 3] .* hypot.([x, y], [y, 2x]) .^ 2)", "(2norm([norm([x, y]), abs(x)]))^2", "abs(norm([x, y]))^2",
        "cos(norm([x, y]))", "log(cosh(hypot(x, y)))", "hypot(norm([x, y]), 1)", "sqrt(1 + (norm([x, y]) / 2)^2)",
        "(1 + 2norm([x, y])) * exp(-2norm([x, y]))", "max(1 - norm([x, y]), 0)^4 * (4norm([x, y]) + 1)",
        "norm([x, y]) <= 1 ? 0.5 * norm([x, y]) * norm([x, y]) : norm([x, y]) - 0.5", "min(norm([x, y]), 1)^2",
        "hypot(2hypot(x, y), x)^2", "hypot(x, y, 1)", "(abs(x) * abs(y))^2",
        "norm([x, y]) * norm(2 * [x, y])", "norm([x, y] / -3) * 2 * norm(-[x, y])",
        "sqrt(dot([x, y], [x, y]))^2", "exp(-(sqrt(x^2 + y^2) * sqrt(x^2 + y^2)))"]),
]

for (order, points, functions) in groups, text in functions
    f = eval(Meta.parse("(x, y) -> $text"))
    for (type, list) in points, (x, y) in list
        h = big(2.0)^-1300
        F(i, j) = Base.invokelatest(f, big(x) + i * h, big(y) + j * h)
        slopes = [F(1, 0) - F(-1, 0), F(0, 1) - F(0, -1)] / 2h
        if order == 2
            mixed = (F(1, 1) - F(1, -1) - F(-1, 1) + F(-1, -1)) / 4
            append!(slopes, [F(1, 0) - 2F(0, 0) + F(-1, 0), mixed, mixed, F(0, 1) - 2F(0, 0) + F(0, -1)] / h^2)
        end
        print((x, y) === list[1] ? "$text @ $type" : "", " @ ", Float64(x), " ", Float64(y), " ")
        print(join((@sprintf("%.13g", Float64(s) + 0.0) for s in slopes), " "), (x, y) === list[end] ? "\n" : "")
    end
end
