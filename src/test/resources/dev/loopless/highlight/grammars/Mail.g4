// Lines end in CR LF and nothing else, as in Internet protocols.
lexer grammar Mail;

FIELD   : [A-Za-z]+ ;
COLON   : ':' -> pushMode(VALUE) ;
COMMENT : '#' ~[\r\n]* CRLF ;
CRLF    : CR LF ;

fragment CR : '\r' ;
fragment LF : '\n' ;

mode VALUE;
TEXT : ~[\r\n]+ ;
END  : '\r\n' -> popMode ;
