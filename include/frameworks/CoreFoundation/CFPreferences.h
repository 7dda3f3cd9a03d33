#pragma once

#include <CoreFoundation/CFArray.h>
#include <CoreFoundation/CFDictionary.h>

CF_IMPLICIT_BRIDGING_ENABLED
CF_ASSUME_NONNULL_BEGIN

CF_EXPORT const CFStringRef kCFPreferencesAnyApplication, kCFPreferencesCurrentApplication, kCFPreferencesAnyHost,
    kCFPreferencesCurrentHost, kCFPreferencesAnyUser, kCFPreferencesCurrentUser;

CF_EXPORT CFPropertyListRef _Nullable CFPreferencesCopyAppValue(CFStringRef key, CFStringRef application);
CF_EXPORT Boolean CFPreferencesGetAppBooleanValue(CFStringRef key, CFStringRef application, Boolean *_Nullable isValid);
CF_EXPORT CFIndex CFPreferencesGetAppIntegerValue(CFStringRef key, CFStringRef application, Boolean *_Nullable isValid);
CF_EXPORT void CFPreferencesSetAppValue(CFStringRef key, CFPropertyListRef _Nullable value, CFStringRef application);
CF_EXPORT void CFPreferencesAddSuitePreferencesToApp(CFStringRef application, CFStringRef suite);
CF_EXPORT void CFPreferencesRemoveSuitePreferencesFromApp(CFStringRef application, CFStringRef suite);
CF_EXPORT Boolean CFPreferencesAppSynchronize(CFStringRef application);
CF_EXPORT Boolean CFPreferencesAppValueIsForced(CFStringRef key, CFStringRef application);

CF_EXPORT CFPropertyListRef _Nullable CFPreferencesCopyValue(CFStringRef key, CFStringRef application, CFStringRef user, CFStringRef host);
CF_EXPORT CFDictionaryRef CFPreferencesCopyMultiple(CFArrayRef _Nullable keys, CFStringRef application, CFStringRef user, CFStringRef host);
CF_EXPORT void CFPreferencesSetValue(CFStringRef key, CFPropertyListRef _Nullable value, CFStringRef application, CFStringRef user, CFStringRef host);
CF_EXPORT void CFPreferencesSetMultiple(CFDictionaryRef _Nullable values, CFArrayRef _Nullable removed, CFStringRef application, CFStringRef user, CFStringRef host);
CF_EXPORT Boolean CFPreferencesSynchronize(CFStringRef application, CFStringRef user, CFStringRef host);
CF_EXPORT CFArrayRef _Nullable CFPreferencesCopyApplicationList(CFStringRef user, CFStringRef host);
CF_EXPORT CFArrayRef _Nullable CFPreferencesCopyKeyList(CFStringRef application, CFStringRef user, CFStringRef host);

CF_ASSUME_NONNULL_END
CF_IMPLICIT_BRIDGING_DISABLED
