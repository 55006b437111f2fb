function y = lag_kept(u)
persistent lag
if isempty(lag)
    lag = Lag(0.5);
end
y = lag.step(u);
end
