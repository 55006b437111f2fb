function y = lag_given(lag, u)
y = lag.step(u);
end
