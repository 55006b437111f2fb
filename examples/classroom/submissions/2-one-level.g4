grammar Logic;

start : formula EOF ;
formula : formula ('&' | '|') atom | atom ;
atom : 'p' | 'q' | '(' formula ')' ;

SPACE : ' '+ -> skip ;
