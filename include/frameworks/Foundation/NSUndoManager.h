#import <Foundation/NSNotification.h>
#import <Foundation/NSRunLoop.h>

NS_ASSUME_NONNULL_BEGIN

static const NSUInteger NSUndoCloseGroupingRunLoopOrdering = 350000;

typedef NSString *NSUndoManagerUserInfoKey NS_TYPED_EXTENSIBLE_ENUM;

@interface NSUndoManager : NSObject
- (void)beginUndoGrouping;
- (void)endUndoGrouping;
@property(readonly) NSInteger groupingLevel;
@property BOOL groupsByEvent;
@property NSUInteger levelsOfUndo;
@property(copy) NSArray<NSRunLoopMode> *runLoopModes;
- (void)disableUndoRegistration;
- (void)enableUndoRegistration;
@property(readonly, getter=isUndoRegistrationEnabled) BOOL undoRegistrationEnabled;

- (void)undo;
- (void)redo;
- (void)undoNestedGroup;
@property(readonly) BOOL canUndo;
@property(readonly) BOOL canRedo;
@property(readonly) NSUInteger undoCount;
@property(readonly) NSUInteger redoCount;
@property(readonly, getter=isUndoing) BOOL undoing;
@property(readonly, getter=isRedoing) BOOL redoing;

- (void)registerUndoWithTarget:(id)target selector:(SEL)selector object:(nullable id)object;
- (void)registerUndoWithTarget:(id)target handler:(void (^)(id target))handler;
- (id)prepareWithInvocationTarget:(id)target;
- (void)removeAllActions;
- (void)removeAllActionsWithTarget:(id)target;

- (void)setActionIsDiscardable:(BOOL)isDiscardable;
@property(readonly) BOOL undoActionIsDiscardable;
@property(readonly) BOOL redoActionIsDiscardable;
- (void)setActionName:(NSString *)name;
@property(readonly, copy) NSString *undoActionName;
@property(readonly, copy) NSString *redoActionName;
- (void)setActionUserInfoValue:(nullable id)value forKey:(NSUndoManagerUserInfoKey)key;
- (nullable id)undoActionUserInfoValueForKey:(NSUndoManagerUserInfoKey)key;
- (nullable id)redoActionUserInfoValueForKey:(NSUndoManagerUserInfoKey)key;
@property(readonly, copy) NSString *undoMenuItemTitle;
@property(readonly, copy) NSString *redoMenuItemTitle;
- (NSString *)undoMenuTitleForUndoActionName:(NSString *)name;
- (NSString *)redoMenuTitleForUndoActionName:(NSString *)name;
@end

FOUNDATION_EXPORT NSString *const NSUndoManagerGroupIsDiscardableKey;
FOUNDATION_EXPORT NSNotificationName const NSUndoManagerCheckpointNotification;
FOUNDATION_EXPORT NSNotificationName const NSUndoManagerWillUndoChangeNotification;
FOUNDATION_EXPORT NSNotificationName const NSUndoManagerWillRedoChangeNotification;
FOUNDATION_EXPORT NSNotificationName const NSUndoManagerDidUndoChangeNotification;
FOUNDATION_EXPORT NSNotificationName const NSUndoManagerDidRedoChangeNotification;
FOUNDATION_EXPORT NSNotificationName const NSUndoManagerDidOpenUndoGroupNotification;
FOUNDATION_EXPORT NSNotificationName const NSUndoManagerWillCloseUndoGroupNotification;
FOUNDATION_EXPORT NSNotificationName const NSUndoManagerDidCloseUndoGroupNotification;

NS_ASSUME_NONNULL_END
