grammar Logic;

start : formula EOF ;

formula : formula '&' formula | formula '|' formula | '(' formula ')' | VARIABLE ;

VARIABLE : [pq] ;
SPACE : ' ' -> skip ;
