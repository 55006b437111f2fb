@inline padded(v::SVector{N,T}) where {N,T} = [v; zeros(T, N)]
