package dev.loopless.highlight.token;

import java.util.List;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ActionTransition;
import org.antlr.v4.runtime.atn.LexerAction;
import org.antlr.v4.runtime.atn.LexerChannelAction;
import org.antlr.v4.runtime.atn.LexerCustomAction;
import org.antlr.v4.runtime.atn.LexerModeAction;
import org.antlr.v4.runtime.atn.LexerMoreAction;
import org.antlr.v4.runtime.atn.LexerPopModeAction;
import org.antlr.v4.runtime.atn.LexerPushModeAction;
import org.antlr.v4.runtime.atn.LexerSkipAction;
import org.antlr.v4.runtime.atn.LexerTypeAction;
import org.antlr.v4.runtime.atn.Transition;

/**
 * What a rule does once it has matched.
 *
 * @param type the type of its token
 * @param more whether its text is only the start of the next token
 * @param hidden whether the parser never sees the token
 * @param hasAction whether it has code of its own, which is never run
 */
public record LexerCommands(
    int type, Effect effect, boolean more, boolean hidden, boolean hasAction) {
  static LexerCommands of(ATN atn, int rule, List<Transition> body) {
    int type = atn.ruleToTokenType[rule];
    Effect effect = Effect.NONE;
    boolean more = false;
    boolean hidden = false;
    boolean hasAction = false;
    for (Transition transition : body) {
      if (transition instanceof ActionTransition step) {
        LexerAction action = atn.lexerActions[step.actionIndex];
        type = action instanceof LexerTypeAction retype ? retype.getType() : type;
        effect = effect.then(effect(action));
        more |= action instanceof LexerMoreAction;
        hidden |=
            action instanceof LexerSkipAction
                || (action instanceof LexerChannelAction to
                    && to.getChannel() != Token.DEFAULT_CHANNEL);
        hasAction |= action instanceof LexerCustomAction;
      }
    }
    return new LexerCommands(type, effect, more, hidden, hasAction);
  }

  private static Effect effect(LexerAction action) {
    if (action instanceof LexerPushModeAction push) {
      return Effect.push(push.getMode());
    }
    if (action instanceof LexerModeAction change) {
      return Effect.POP.then(Effect.push(change.getMode()));
    }
    return action instanceof LexerPopModeAction ? Effect.POP : Effect.NONE;
  }
}
