grammar Logic;

start : VARIABLE EOF ;

VARIABLE : [pq] ;
SPACE : ' ' -> skip ;
